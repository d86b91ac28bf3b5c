// Counts errors exactly. Each group sums in local memory first, so a card that is wrong everywhere stays fast.

// A cell packs four 8-bit totals. Its column serves at most 32 vectors of 4 words, so none can overflow.
enum { Columns = 16, Rows = TotalCount / 4 };
#if GROUP_SIZE * VECTORS > 512
#error "The tally cannot count a group this large."
#endif

typedef struct {
    uint cells[Rows * Columns] __attribute__((aligned(16)));
    uint wrongVectors[2]; // Slightly and grossly wrong.
    uint burnSum;
} GroupTally;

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
        atomic_add(&tally->regionWords[region], words);
}

void flushGroup(local GroupTally* group, global struct Tally* tally, uint groupRegion) {
    global struct Stripe* stripe = &tally->stripes[get_group_id(0) % StripeCount];
    const uint wrongVectors = group->wrongVectors[0] + group->wrongVectors[1];
    if (get_local_id(0) == 0 && wrongVectors * 2 >= GROUP_SIZE * VECTORS)
        atomic_add(&stripe->blanketVectors, wrongVectors);
    for (uint total = (uint)get_local_id(0); total <= TotalInGroupRegion; total += GROUP_SIZE) {
        uint sum = 0;
        for (uint i = 0; i < Columns; ++i)
            sum += (group->cells[total / 4 * Columns + (i + total / 4) % Columns] >> (total % 4 * 8)) & 0xFF;
        if (sum != 0)
            atomic_add(total == TotalInGroupRegion ? &tally->regionWords[groupRegion] : &stripe->totals[total], sum);
    }
}

void offerSample(global struct Stripe* stripe, ulong word, uint expected, uint actual, uint reread, uint tag,
                 uint unit) {
    if (expected == actual)
        return;
    const uint slot = atomic_inc(&stripe->samplesOffered);
    if (slot < SamplesPerStripe) {
        const struct Sample sample = {(uint)word, (uint)(word >> 32), expected, actual, reread, tag};
        stripe->samples[slot] = sample;
        stripe->sampleUnits[slot] = unit;
    }
}
