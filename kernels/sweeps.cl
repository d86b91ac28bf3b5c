// The kernels that run every test of the memory.
#include "common.cl"

// One formula gives consecutive vectors, a slice, every fifth vector, or a permutation within wrapMask.
uint vectorIndex(struct Launch launch, uint item) {
    const uint spread = item + (item & launch.spreadMask) * launch.spreadFactor + launch.start;
    return launch.first + bitselect(item, spread, launch.wrapMask);
}

uint lanesOf(struct Launch launch, uint item) {
    return launch.gapLanes != 0 && item % 5 == launch.gapPhase ? launch.gapLanes : launch.lanes;
}

uint regionOf(Memory memory, struct Launch launch, uint index) {
    return (uint)((memory.base + index) >> launch.regionShift);
}

// A work-item takes several vectors, a group's width apart, so that more reads are in flight at once.
uint itemOf(uint k) {
    return ((uint)get_group_id(0) * VECTORS + k) * GROUP_SIZE + (uint)get_local_id(0);
}

uint regionOfGroup(Memory memory, struct Launch launch) {
    return regionOf(memory, launch, vectorIndex(launch, (uint)get_group_id(0) * VECTORS * GROUP_SIZE));
}

// The common case gets code of its own: at this speed a few branches for each vector cost a tenth of the bus.
bool takesWholeVectors(struct Launch launch) {
    return itemOf(VECTORS - 1) < launch.count && launch.lanes == AllLanes && launch.gapLanes == 0;
}

// Returns how many vectors it wrote. A kernel that gives AllLanes as `usable` is built without the narrow stores.
INLINE uint storePattern(Memory memory, struct Launch launch, const uint* indexes, uint usable) {
    uint targets[VECTORS];
    uint4 values[VECTORS];
    uint written = 0;
    EACH_VECTOR(k) targets[k] = indexes[k] ^ launch.moveMask;
    patternsAt(launch.written, launch.baseLow, targets, values);
    if (takesWholeVectors(launch)) {
        EACH_VECTOR(k) {
            store(memory, targets[k], AllLanes, values[k]);
            ++written;
        }
    } else {
        EACH_VECTOR(k) if (itemOf(k) < launch.count) {
            store(memory, targets[k], lanesOf(launch, itemOf(k)) & usable, values[k]);
            ++written;
        }
    }
    return written;
}

SWEEP fill(global uint4* data, global uint* hook, global struct Tally* tally, struct Launch launch) {
    local GroupWork work;
    uint indexes[VECTORS];
    EACH_VECTOR(k) indexes[k] = vectorIndex(launch, itemOf(k));
    noteWork(&work, storePattern(memoryOf(data, hook, launch), launch, indexes, ~0u));
    barrier(CLK_LOCAL_MEM_FENCE);
    signReceipt(tally, launch, &work, 1);
}

bool anyBit(uint4 v) {
    return (v.x | v.y | v.z | v.w) != 0;
}

void noteErrors(Memory memory, struct Launch launch, uint index, uint4 expected, uint4 actual, local GroupTally* group,
                global struct Tally* tally) {
    countErrors(group, tally, expected ^ actual, actual, regionOf(memory, launch, index),
                regionOfGroup(memory, launch));
    const uint gross = sum4(popcount(expected ^ actual)) > SlightErrorBits;
    const uint rank = atomic_inc(&group->wrongVectors[gross]);
    if (rank >= SampledVectorsPerGroup)
        return;
    const uint place = rank * 2 + gross;
    group->expected[place] = expected;
    group->actual[place] = actual;
    // The token is odd. The compiler does not know that, and so has to read again.
    group->reread[place] = load(memory, index ^ (~launch.token & 1), launch.lanes);
    group->indexes[place] = index;
}

// Slight errors go to the even stripes and gross ones to the odd. A barrier must come between noteErrors and this.
void offerSamples(Memory memory, global struct Tally* tally, uint tag, local GroupTally* group) {
    _Pragma("unroll 1") for (uint place = (uint)get_local_id(0); place < SampledVectors; place += GROUP_SIZE) {
        global struct Stripe* stripe = &tally->stripes[((get_group_id(0) + tag) * 2 + place) % StripeCount];
        if (place / 2 >= group->wrongVectors[place % 2] || isFull(tally, stripe))
            continue;
        const ulong first = (memory.base + group->indexes[place]) * 4;
        _Pragma("unroll 1") for (uint lane = 0; lane < 4; ++lane) {
            const uint expected = ((local uint*)&group->expected[place])[lane];
            const uint actual = ((local uint*)&group->actual[place])[lane];
            const uint reread = ((local uint*)&group->reread[place])[lane];
            if (expected != actual)
                offerSample(
                    tally, stripe,
                    (uint8)((uint)first + lane, (uint)(first >> 32), expected, actual, reread, tag, unitOf(memory), 0));
        }
    }
}

// Keeps the arithmetic units busy with operands that keep changing, which draws the most power. Every bit of every
// result reaches the sum, and an integer operation stands between any two of floating point, so none can be fused.
// engine/memtests/arithmetic.cpp is the host's twin.
INLINE uint burn(uint key, uint rounds) {
    uint4 states[VECTORS];
    EACH_VECTOR(k) states[k] = scramble(((uint)get_local_id(0) * VECTORS + k) ^ key) * (uint4)(1, 3, 5, 7);
    for (uint round = 0; round < rounds; ++round) {
        EACH_VECTOR(k) {
            const float4 factor = as_float4((states[k] & 0x007FFFFFu) | 0x3F800000u);
            states[k] = states[k] * 0x2C9277B5u + as_uint4(factor * factor);
            states[k] = states[k] * 0x2C9277B5u + as_uint4(as_float4((states[k] & 0x007FFFFFu) | 0x3F800000u) - 0.75f);
        }
    }
    uint sum = 0;
    EACH_VECTOR(k) sum += sum4(states[k]);
    return sum;
}

INLINE void checkVectors(Memory memory, global struct Tally* tally, struct Launch launch, local GroupTally* group,
                         local GroupWork* work, bool burns) {
    clearGroup(group);
    barrier(CLK_LOCAL_MEM_FENCE);

    uint indexes[VECTORS];
    uint4 loaded[VECTORS];
    EACH_VECTOR(k) indexes[k] = vectorIndex(launch, itemOf(k));
    if (takesWholeVectors(launch)) {
        EACH_VECTOR(k) loaded[k] = load(memory, indexes[k], AllLanes);
    } else {
        EACH_VECTOR(k) loaded[k] = itemOf(k) < launch.count ? load(memory, indexes[k], lanesOf(launch, itemOf(k))) : 0;
    }

    uint4 expected[VECTORS];
    patternsAt(launch.expected, launch.baseLow, indexes, expected);
    if (!takesWholeVectors(launch)) {
        // Words that were not read are taken to be right.
        EACH_VECTOR(k)
        loaded[k] = select(expected[k], loaded[k], (lanesOf(launch, itemOf(k)) & (uint4)(1, 2, 4, 8)) != 0);
    }

    // A vector counts as done once it has compared equal, or once its errors have been reported.
    uint done = 0;
    EACH_VECTOR(k) done += itemOf(k) < launch.count && !anyBit(loaded[k] ^ expected[k]);
    if (done != VECTORS) {
        EACH_VECTOR_SELDOM(k) {
            if (itemOf(k) < launch.count && anyBit(expected[k] ^ loaded[k])) {
                noteErrors(memory, launch, indexes[k], expected[k], loaded[k], group, tally);
                ++done;
            }
        }
    }
    if (launch.writes)
        done += storePattern(memory, launch, indexes, AllLanes);
    if (burns)
        atomic_add(&group->burnSum, computed(memory, burn(launch.burnKey, launch.rounds)));
    noteWork(work, done);

    barrier(CLK_LOCAL_MEM_FENCE);
    if ((group->wrongVectors[0] | group->wrongVectors[1]) != 0) {
        flushGroup(group, tally, regionOfGroup(memory, launch));
        offerSamples(memory, tally, launch.tag, group);
    }
    if (burns)
        checkSum(memory, tally, launch, &group->burnSum);
    signReceipt(tally, launch, work, 1);
}

SWEEP check(global uint4* data, global uint* hook, global struct Tally* tally, struct Launch launch) {
    local GroupTally group;
    local GroupWork work;
    checkVectors(memoryOf(data, hook, launch), tally, launch, &group, &work, false);
}

// Runs a generator step by step, and stores hashed data XOR the difference from where it should have ended. A check
// then expects the hashed data alone.
SWEEP compute(global uint4* data, global uint* hook, global struct Tally* tally, struct Launch launch) {
    volatile local uint states[GROUP_SIZE];
    local GroupWork work;
    const Memory memory = memoryOf(data, hook, launch);
    const uint item = (uint)get_global_id(0);
    if (item < launch.count) {
        const uint start = scramble(item ^ launch.token);
        uint state = start;
        if (launch.logicInLocalMemory) {
            volatile local uint* own = states + get_local_id(0);
            *own = state;
            for (uint i = 0; i < launch.logicSteps; ++i)
                *own = *own * launch.logicMultiplier + launch.logicIncrement;
            state = *own;
        } else {
            const uint steps = launch.logicSteps;
            for (uint i = 0; i < steps; ++i)
                state = state * launch.logicMultiplier + launch.logicIncrement;
        }
        const uint drift = computed(memory, state) ^ (start * launch.logicJumpMultiplier + launch.logicJumpIncrement);

        const uint groupStart = (uint)get_group_id(0) * GROUP_SIZE;
        const uint stride = min((uint)GROUP_SIZE, launch.count - groupStart);
        uint index = launch.first + groupStart * launch.logicVectorsPerItem + (uint)get_local_id(0);
        for (uint i = 0; i < launch.logicVectorsPerItem; ++i, index += stride)
            store(memory, index, AllLanes, hashedAt(launch.written, launch.baseLow + index) ^ drift);
    }
    noteWork(&work, item < launch.count);
    barrier(CLK_LOCAL_MEM_FENCE);
    signReceipt(tally, launch, &work, launch.logicVectorsPerItem);
}

// The least that a kernel can do to read and rewrite memory. It only measures what the bus can carry.
kernel void plain(global uint4* data) {
    data[get_global_id(0)] = ~data[get_global_id(0)];
}

#ifndef SWEEPS_ALONE
SWEEP heat(global uint4* data, global uint* hook, global struct Tally* tally, struct Launch launch) {
    local GroupTally group;
    local GroupWork work;
    checkVectors(memoryOf(data, hook, launch), tally, launch, &group, &work, true);
}

#include "exercises.cl"
#endif
