// Tests NVIDIA's matrix units. It is a program of its own, so that a driver which cannot build it costs no other test.
// engine/memtests/matrix.cpp is the host's twin.
#include "common.cl"

// The 32 work-items of a warp hold a 16-row matrix in `a` and an 8-column one in `b`, and add their product to `c`.
// Turing needs several instructions for what later chips do in one.
INLINE void addProductOfHalves(float* c, const uint* a, const uint* b) {
#if HAS_WIDE_SHAPES
    asm volatile(
        "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
        : "+f"(c[0]), "+f"(c[1]), "+f"(c[2]), "+f"(c[3])
        : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
#else
    EACH(part, 2)
    asm volatile("mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5}, {%6}, {%0,%1,%2,%3};"
                 : "+f"(c[0]), "+f"(c[1]), "+f"(c[2]), "+f"(c[3])
                 : "r"(a[2 * part]), "r"(a[2 * part + 1]), "r"(b[part]));
#endif
}

INLINE void addProductOfBytes(uint* c, const uint* a, const uint* b) {
#if HAS_WIDE_SHAPES
    asm volatile("mma.sync.aligned.m16n8k32.row.col.s32.s8.s8.s32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
                 : "+r"(c[0]), "+r"(c[1]), "+r"(c[2]), "+r"(c[3])
                 : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
#else
    EACH(part, 4)
    asm volatile("mma.sync.aligned.m8n8k16.row.col.s32.s8.s8.s32 {%0,%1}, {%2}, {%3}, {%0,%1};"
                 : "+r"(c[part % 2 * 2]), "+r"(c[part % 2 * 2 + 1])
                 : "r"(a[part]), "r"(b[part / 2]));
#endif
}

// Halves are from 1 to 2, of either sign, with five bits of fraction. Their sums stay between 0 and 2,048 and need 21
// bits, so they are exact in whatever order and width a chip adds them.
uint operandOf(uint bits, bool halves) {
    return halves ? (bits & 0x83E083E0u) | 0x3C003C00u : bits;
}

INLINE uint sumOfProducts(uint key, bool halves) {
    const uint lane = (uint)get_local_id(0) % 32;
    uint states[8];
    uint b[2 * MatrixTerms];
    EACH(i, 8) states[i] = scramble((lane * 64 + i) ^ key);
    EACH(i, 2 * MatrixTerms) b[i] = operandOf(scramble((lane * 64 + 8 + i) ^ key), halves);
    uint sum = 0;
    _Pragma("unroll 2") for (uint round = 0; round < MatrixRounds; ++round) {
        uint a[8];
        float ofHalves[8];
        uint ofBytes[8];
        EACH(i, 8) {
            states[i] = states[i] * 0x2C9277B5u + 0xAC564B05u;
            a[i] = operandOf(states[i], halves);
            ofHalves[i] = 1024;
            ofBytes[i] = 0;
        }
        EACH(term, MatrixTerms) EACH(side, 2) {
            if (halves)
                addProductOfHalves(ofHalves + 4 * side, a + 4 * side, b + 2 * term);
            else
                addProductOfBytes(ofBytes + 4 * side, a + 4 * side, b + 2 * term);
        }
        EACH(i, 8) sum = sum * 0x2C9277B5u + (halves ? as_uint(ofHalves[i]) : ofBytes[i]);
    }
    return sum;
}

// The host works out one repeat. The token is odd, which the compiler does not know, so it must run them all.
INLINE uint repeatedSum(struct Launch launch, bool halves) {
    uint sum = 0;
    for (uint repeat = 0; repeat < launch.rounds; ++repeat)
        sum += sumOfProducts(launch.expected.key + repeat * (~launch.token & 1), halves);
    return sum;
}

SWEEP multiplyHalves(global uint4* data, global uint* hook, global struct Tally* tally, struct Launch launch) {
    local GroupWork work;
    local uint sum;
    finishCalculation(memoryOf(data, hook, launch), tally, launch, &work, &sum, repeatedSum(launch, true));
}

SWEEP multiplyBytes(global uint4* data, global uint* hook, global struct Tally* tally, struct Launch launch) {
    local GroupWork work;
    local uint sum;
    finishCalculation(memoryOf(data, hook, launch), tally, launch, &work, &sum, repeatedSum(launch, false));
}
