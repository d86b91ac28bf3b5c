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

// One bit for each word of a vector. In a narrow store, the next four bits say which bytes of each word it writes.
enum { AllLanes = 15 };

// Whole vectors are not volatile: AMD's compiler would wait for each access before it starts the next.
uint4 readLanes(global uint4* data, uint index, uint lanes) {
    if (lanes == AllLanes)
        return data[index];
    volatile global uint* words = (volatile global uint*)(data + index);
    return (uint4)(lanes & 1 ? words[0] : 0, lanes & 2 ? words[1] : 0, lanes & 4 ? words[2] : 0,
                   lanes & 8 ? words[3] : 0);
}

// `bytes` is one byte, or one aligned pair. NVIDIA's, AMD's and Intel's GPUs and CPUs are all little-endian.
void writeNarrowly(volatile global uint* word, uint bytes, uint value) {
    const uint first = 31 - clz(bytes & -bytes);
    if (popcount(bytes) == 1)
        ((volatile global uchar*)word)[first] = (uchar)(value >> 8 * first);
    else
        ((volatile global ushort*)word)[first / 2] = (ushort)(value >> 8 * first);
}

// Words outside the lanes are never written: writing one back would repair it.
void writeLanes(global uint4* data, uint index, uint lanes, uint4 value) {
    if (lanes == AllLanes) {
        data[index] = value;
        return;
    }
    volatile global uint* words = (volatile global uint*)(data + index);
    if (lanes > AllLanes) {
        writeNarrowly(words, lanes >> 4, value.x);
        writeNarrowly(words + 1, lanes >> 4, value.y);
        writeNarrowly(words + 2, lanes >> 4, value.z);
        writeNarrowly(words + 3, lanes >> 4, value.w);
        return;
    }
    if (lanes & 1)
        words[0] = value.x;
    if (lanes & 2)
        words[1] = value.y;
    if (lanes & 4)
        words[2] = value.z;
    if (lanes & 8)
        words[3] = value.w;
}
