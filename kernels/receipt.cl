// A work-group's proof of work. The host knows what the receipts of a batch must add up to.

// Each work-item has a byte in which it says how many vectors it dealt with.
enum { WorkVectors = (GROUP_SIZE + 15) / 16 };

typedef union {
    uchar items[WorkVectors * 16];
    uint4 packed[WorkVectors];
} GroupWork;

// A barrier must come between this and signReceipt.
void noteWork(local GroupWork* work, uint vectors) {
    work->items[get_local_id(0)] = (uchar)vectors;
    for (uint unused = GROUP_SIZE; unused < WorkVectors * 16 && get_local_id(0) == 0; ++unused)
        work->items[unused] = 0;
}

uint workOfGroup(local GroupWork* work) {
    uint4 bytes = 0;
    for (uint i = 0; i < WorkVectors; ++i)
        bytes += work->packed[i];
    const uint halves = sum4((bytes & 0x00FF00FFu) + ((bytes >> 8) & 0x00FF00FFu));
    return (halves & 0xFFFF) + (halves >> 16);
}

uint withPair(uint sum, uint first, uint second) {
    return scramble(scramble(sum ^ first) ^ second);
}

INLINE uint withPattern(uint sum, struct Pattern pattern) {
    sum = withPair(scramble(sum ^ pattern.kind), pattern.key, pattern.addressBits);
    return withPair(withPair(sum, pattern.words[0], pattern.words[1]), pattern.words[2], pattern.words[3]);
}

// The host makes the same sum, so arguments that changed on their way to the device are noticed. Each member is named,
// in order, since any loop over them makes Mesa keep the whole struct in scratch memory.
INLINE uint checksumOf(struct Launch launch) {
    uint sum = withPair(0, launch.baseLow, launch.baseHigh);
    sum = withPair(sum, launch.count, launch.first);
    sum = withPair(sum, launch.spreadMask, launch.spreadFactor);
    sum = withPair(sum, launch.wrapMask, launch.lanes);
    sum = withPair(sum, launch.gapLanes, launch.gapPhase);
    sum = withPair(sum, launch.writes, launch.moveMask);
    sum = withPair(sum, launch.token, launch.tag);
    sum = withPair(sum, launch.regionShift, launch.logicSteps);
    sum = withPair(sum, launch.logicMultiplier, launch.logicIncrement);
    sum = withPair(sum, launch.logicInLocalMemory, launch.logicVectorsPerItem);
    sum = withPair(sum, launch.logicJumpMultiplier, launch.logicJumpIncrement);
    sum = withPattern(withPattern(sum, launch.expected), launch.written);
    sum = withPair(sum, launch.work, launch.rounds);
    sum = withPair(sum, launch.answer, launch.plant);
    return withPair(sum, launch.burnKey, launch.start);
}

// The checksum goes into two receipts, so that the host can tell wrong arguments from one spoilt word of the tally.
INLINE void signReceipt(global struct Tally* tally, struct Launch launch, local GroupWork* work, uint vectorsPerUnit) {
    if (get_local_id(0) != 0)
        return;
    addTo(tally, &stripeOfGroup(tally)->receipt, launch.token);
    addTo(tally, &stripeOfGroup(tally)->vectorsDone, workOfGroup(work) * vectorsPerUnit);
    if (get_group_id(0) == 0) {
        const uint checksum = checksumOf(launch);
        addTo(tally, &tally->stripes[0].receipt, checksum);
        addTo(tally, &tally->stripes[1].receipt, checksum);
    }
}
