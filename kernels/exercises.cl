// The kernels that test the cache, the local memory and the arithmetic units. Their errors have no offset, so they are
// only counted, with the compute unit that saw them. This file is the end of sweeps.cl.

// Reads launch.count vectors, a power of two, round and round. Each round is four reads, so that several are in flight.
SWEEP readCache(global uint4* data, global uint* hook, global struct Tally* tally, struct Launch launch) {
    local GroupWork work;
    local uint groupErrors;
    const Memory memory = memoryOf(data, hook, launch);
    uint errors = 0;
    uint wrongItem = 0;
    for (uint round = 0, item = (uint)get_global_id(0); round < launch.rounds; ++round) {
        uint4 wrong[4];
        _Pragma("unroll") for (uint k = 0; k < 4; ++k, item += (uint)get_global_size(0)) {
            const uint index = launch.first + (item & (launch.count - 1));
            wrong[k] = load(memory, index, AllLanes) ^ hashedAt(launch.expected, launch.baseLow + index) ^ launch.plant;
        }
        if (anyBit(wrong[0] | wrong[1] | wrong[2] | wrong[3])) {
            const uint back = anyBit(wrong[3]) ? 1 : anyBit(wrong[2]) ? 2 : anyBit(wrong[1]) ? 3 : 4;
            wrongItem = item - back * (uint)get_global_size(0);
            errors += countTrue(wrong[0] != 0) + countTrue(wrong[1] != 0) + countTrue(wrong[2] != 0) +
                      countTrue(wrong[3] != 0);
        }
    }
    // A line that was fetched wrongly is read thousands of times, so the host counts the lines too.
    if (errors != 0) {
        const uint line = scramble(((wrongItem & (launch.count - 1)) / 8) ^ launch.expected.words[0]);
        addTo(tally, &tally->stripes[line % StripeCount].wrongLines[(line >> 16) % LinesPerStripe], 1);
    }
    finishExercise(memory, tally, launch, &work, &groupErrors, errors);
}

// March C-: write; then check and invert upwards twice and downwards twice; then check.
SWEEP marchLocal(global uint4* data, global uint* hook, global struct Tally* tally, struct Launch launch) {
    volatile local uint cells[LOCAL_WORDS];
    local GroupWork work;
    local uint groupErrors;
    const Memory memory = memoryOf(data, hook, launch);
    const uint each = LOCAL_WORDS / GROUP_SIZE;
    uint errors = 0;
    for (uint element = 0; element < 6; ++element)
        for (uint i = 0; i < each; ++i) {
            const uint cell = (element == 3 || element == 4 ? each - 1 - i : i) * GROUP_SIZE + (uint)get_local_id(0);
            const uint value = scramble(cell ^ launch.expected.key) ^ (element & 1 ? ~0u : 0u);
            if (element > 0)
                errors += computed(memory, cells[cell]) != (~value ^ launch.plant);
            cells[cell] = value;
        }
    finishExercise(memory, tally, launch, &work, &groupErrors, errors);
}

#if HAS_DOUBLE
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

// engine/memtests/arithmetic.cpp is the host's twin. Each result passes through an integer operation before the next,
// so no compiler can fuse two of them and round differently.
uint arithmeticOf(uint state, uint rounds) {
    for (uint round = 0; round < rounds; ++round) {
        state = scramble(state + round) ^ mul_hi(state, 0xC2B2AE35u);
        const float factor = as_float(state >> 9 | 0x3F800000u);
        const uint product = as_uint(factor * as_float((state & 0x007FFFFFu) | 0x3F800000u));
        state += product ^ as_uint(factor + as_float((product & 0x007FFFFFu) | 0x40000000u));
#if HAS_DOUBLE
        // Most cards are 16 to 64 times slower at this.
        if (round % 8 == 0) {
            const ulong bits = upsample(state, scramble(state));
            const double wide = as_double(bits >> 12 | 0x3FF0000000000000ul);
            const ulong square = as_ulong(wide * as_double(~bits >> 12 | 0x3FF0000000000000ul));
            const ulong sum = square ^ as_ulong(wide + as_double(square << 12 >> 12 | 0x4000000000000000ul));
            state += (uint)sum ^ (uint)(sum >> 32);
        }
#endif
    }
    return state;
}

SWEEP calculate(global uint4* data, global uint* hook, global struct Tally* tally, struct Launch launch) {
    local GroupWork work;
    local uint sum;
    finishCalculation(memoryOf(data, hook, launch), tally, launch, &work, &sum,
                      arithmeticOf(scramble((uint)get_local_id(0) ^ launch.expected.key), launch.rounds));
}
