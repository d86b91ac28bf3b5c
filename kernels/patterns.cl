// The value of a vector as a function of its address. engine/memtests/pattern.cpp is the host's twin.

// Unrolled and inlined, a work-item's small arrays stay in registers.
#define EACH(i, count) _Pragma("unroll") for (uint i = 0; i < (count); ++i)
#define EACH_VECTOR(k) EACH(k, VECTORS)
// Mesa hands unoptimised code to a compiler that inlines everything itself. Inlined any earlier, each struct that is
// passed gets a copy in scratch memory.
#if defined(__NO_INLINE__) && !defined(__NV_CL_C_VERSION)
#define INLINE
#else
#define INLINE __attribute__((always_inline))
#endif

// On a GPU, even a loop that seldom runs would move the arrays out of registers, and halve the speed of a clean run.
// A CPU takes more vectors at a time, and would spend seconds on building that many copies.
#if VECTORS <= 4
#define EACH_VECTOR_SELDOM(k) EACH_VECTOR(k)
#else
#define EACH_VECTOR_SELDOM(k) _Pragma("unroll 1") for (uint k = 0; k < VECTORS; ++k)
#endif

uint scramble(uint x) {
    x *= 0x9E3779B1u;
    x ^= x >> 15;
    x *= 0xA54FF53Bu;
    return x ^ (x >> 13);
}

uint4 wordsOf(struct Pattern pattern) {
    return (uint4)(pattern.words[0], pattern.words[1], pattern.words[2], pattern.words[3]);
}

uint4 wordAddresses(uint vector) {
    return vector * 4 + (uint4)(0, 1, 2, 3);
}

uint4 hashedAt(struct Pattern pattern, uint vector) {
    const uint4 spread = scramble(vector ^ pattern.addressBits ^ pattern.key) *
                         (uint4)(0x6A09E667u, 0xBB67AE85u, 0x3C6EF373u, 0x510E527Fu);
    return spread ^ (spread >> 16) ^ wordsOf(pattern);
}

uint4 togglingAt(struct Pattern pattern, uint vector) {
    return wordsOf(pattern) ^ scramble((vector >> 2) ^ pattern.key) ^ (vector & pattern.addressBits ? ~0u : 0u);
}

// The host folds address bits above the low 32 into the pattern's words.
INLINE void patternsAt(struct Pattern pattern, uint base, const uint* indexes, uint4* values) {
    if (pattern.kind == PatternHashed) {
        EACH_VECTOR(k) values[k] = hashedAt(pattern, base + indexes[k]);
    } else if (pattern.kind == PatternRepeat) {
        EACH_VECTOR(k) values[k] = wordsOf(pattern);
    } else if (pattern.kind == PatternWalking) {
        EACH_VECTOR(k) values[k] = rotate(wordsOf(pattern), wordAddresses(base + indexes[k]) & 31);
    } else if (pattern.kind == PatternAddress) {
        EACH_VECTOR(k) values[k] = wordsOf(pattern) ^ wordAddresses(base + indexes[k]);
    } else {
        EACH_VECTOR(k) values[k] = togglingAt(pattern, base + indexes[k]);
    }
}
