// Raw access to a buffer, for memory.cl and its stand-ins alone.

typedef struct {
    global uint4* data;
    ulong base;        // Logical address of data[0], in vectors.
    global uint* hook; // State for a stand-in: see engine/opencl/memory_hook.h.
    uint work;         // From enum Work.
    uint rounds;       // Not 0 while the core works hard.
    uint group;
    uint planted; // Not 0 while an exercise is made to fail.
} Memory;

// The compute unit that runs this work-item, from 1; 0 where the driver has no way to tell.
uint realUnit(void) {
#if defined(__NV_CL_C_VERSION) || defined(__NVPTX__)
    uint unit;
    asm volatile("mov.u32 %0, %%smid;" : "=r"(unit));
    return unit + 1;
#else
    return 0;
#endif
}

enum { AllLanes = 15 };

// Whole vectors are not volatile: AMD's compiler would wait for each access before it starts the next.
uint4 readLanes(global uint4* data, uint index, uint lanes) {
    if (lanes == AllLanes)
        return data[index];
    volatile global uint* words = (volatile global uint*)(data + index);
    return (uint4)(lanes & 1 ? words[0] : 0, lanes & 2 ? words[1] : 0, lanes & 4 ? words[2] : 0,
                   lanes & 8 ? words[3] : 0);
}

// Words outside the lanes are never written: writing one back would repair it.
void writeLanes(global uint4* data, uint index, uint lanes, uint4 value) {
    if (lanes == AllLanes) {
        data[index] = value;
        return;
    }
    volatile global uint* words = (volatile global uint*)(data + index);
    if (lanes & 1)
        words[0] = value.x;
    if (lanes & 2)
        words[1] = value.y;
    if (lanes & 4)
        words[2] = value.z;
    if (lanes & 8)
        words[3] = value.w;
}
