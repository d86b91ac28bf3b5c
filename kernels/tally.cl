// Counts errors exactly. Each group sums in local memory first, so a card that is wrong everywhere stays fast.

// A cell packs four 8-bit totals. Its column serves at most 32 vectors of 4 words, so none can overflow.
enum { Columns = 16, Rows = TotalCount / 4 };
#if GROUP_SIZE * VECTORS > 512
#error "The tally cannot count a group this large."
#endif

enum { SampledVectors = 2 * SampledVectorsPerGroup };

typedef struct {
    uint cells[Rows * Columns] __attribute__((aligned(16)));
    // The first wrong vectors of each kind. They wait here, since offering them at once takes so many registers that
    // it slows a clean run by 3%.
    uint4 expected[SampledVectors];
    uint4 actual[SampledVectors];
    uint4 reread[SampledVectors];
    uint indexes[SampledVectors];
    uint wrongVectors[2]; // Slightly and grossly wrong.
    uint burnSum;
} GroupTally;

// A build keeps TALLIES copies of the tally, one after another. engine/opencl/tally_copies.cpp is the host's twin.
uint factorOfCopy(uint copy) {
    return scramble(copy + 1) | 1;
}

// Which word of all copies is this one's twin. `word` lies in the first copy.
uint placeIn(global struct Tally* tally, uint copy, global uint* word) {
    return copy * TallyWords + ((uint)(word - (global uint*)tally) + scramble(copy) % TallyWords) % TallyWords;
}

// Returns the count that was there before.
uint addInCopy(global struct Tally* tally, uint copy, global uint* counter, uint amount) {
    const uint place = placeIn(tally, copy, counter);
    const uint factor = factorOfCopy(copy);
    uint inverse = factor;
    EACH(i, 4) inverse *= 2 - factor * inverse;
    return (atomic_add((global uint*)tally + place, amount * factor) - scramble(~place)) * inverse;
}

void addTo(global struct Tally* tally, global uint* counter, uint amount) {
    atomic_add(counter, amount * factorOfCopy(0));
    _Pragma("unroll 1") for (uint copy = 1; copy < TALLIES; ++copy) addInCopy(tally, copy, counter, amount);
}

global struct Stripe* stripeOfGroup(global struct Tally* tally) {
    return &tally->stripes[get_group_id(0) % StripeCount];
}

void clearGroup(local GroupTally* group) {
    for (uint first = 0; first < Rows * Columns / 4; first += GROUP_SIZE)
        if (first + get_local_id(0) < Rows * Columns / 4)
            ((local uint4*)group->cells)[first + get_local_id(0)] = 0;
    if (get_local_id(0) == 0)
        group->wrongVectors[0] = group->wrongVectors[1] = group->burnSum = 0;
}

uint sum4(uint4 v) {
    return v.x + v.y + v.z + v.w;
}

uint countTrue(int4 conditions) {
    return sum4(as_uint4(conditions) & 1);
}

void countBits(local uint* column, uint4 bits) {
    for (uint shift = 0; shift < 4; ++shift) {
        const uint nibbles = sum4((bits >> shift) & 0x11111111u);
        atomic_add(column + shift * Columns, nibbles & 0x0F0F0F0Fu);
        atomic_add(column + (shift + 4) * Columns, (nibbles >> 4) & 0x0F0F0F0Fu);
    }
}

void countErrors(local GroupTally* group, global struct Tally* tally, uint4 wrong, uint4 actual, uint region,
                 uint groupRegion) {
    local uint* column = group->cells + get_local_id(0) % Columns;
    countBits(column + TotalRaised / 4 * Columns, wrong & actual);
    countBits(column + TotalLowered / 4 * Columns, wrong & ~actual);

    const uint words = countTrue(wrong != 0);
    const int4 wide = popcount(wrong) >= (uint)WideErrorBits;
    atomic_add(column + TotalWords / 4 * Columns, words | countTrue(wide) << 8);
    if (region == groupRegion)
        atomic_add(column + TotalInGroupRegion / 4 * Columns, words);
    else
        addTo(tally, &tally->regionWords[region], words);
}

void flushGroup(local GroupTally* group, global struct Tally* tally, uint groupRegion) {
    global struct Stripe* stripe = stripeOfGroup(tally);
    const uint wrongVectors = group->wrongVectors[0] + group->wrongVectors[1];
    if (get_local_id(0) == 0 && wrongVectors * 2 >= GROUP_SIZE * VECTORS)
        addTo(tally, &stripe->blanketVectors, wrongVectors);
    for (uint total = (uint)get_local_id(0); total <= TotalInGroupRegion; total += GROUP_SIZE) {
        uint sum = 0;
        for (uint i = 0; i < Columns; ++i)
            sum += (group->cells[total / 4 * Columns + (i + total / 4) % Columns] >> (total % 4 * 8)) & 0xFF;
        if (sum != 0)
            addTo(tally, total == TotalInGroupRegion ? &tally->regionWords[groupRegion] : &stripe->totals[total], sum);
    }
}

// In a flood nearly all samples come too late, and this look spares them an atomic in each copy. A spoilt count is
// seldom a small one, and of several copies two must say so.
bool isFull(global struct Tally* tally, global struct Stripe* stripe) {
    uint votesNeeded = min((uint)TALLIES, 2u);
    _Pragma("unroll 1") for (uint copy = 0; copy < TALLIES && votesNeeded > 0; ++copy) {
        const uint offered = addInCopy(tally, copy, &stripe->samplesOffered, 0);
        votesNeeded -= offered >= SamplesPerStripe && offered < 1 << 20;
    }
    return votesNeeded == 0;
}

// `words` are those of a Sample, but for its seal. Each copy hands out its own slots, so that a spoilt count loses the
// samples of that copy alone.
void offerSample(global struct Tally* tally, global struct Stripe* stripe, uint8 words) {
    _Pragma("unroll 1") for (uint copy = 0; copy < TALLIES; ++copy) {
        const uint slot = addInCopy(tally, copy, &stripe->samplesOffered, 1);
        uint seal = ~0u;
        // Each turn moves the next word to the front, since an index would move the words out of registers.
        _Pragma("unroll 1") for (uint i = 0; i < 8 && slot < SamplesPerStripe; ++i, words = words.s12345670) {
            const uint place = placeIn(tally, copy, (global uint*)&stripe->samples[slot] + i);
            ((global uint*)tally)[place] = i < 7 ? words.s0 : seal;
            seal = scramble(seal ^ words.s0);
        }
    }
}
