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

// The host makes the same sum, so arguments that changed on their way to the device are noticed.
INLINE uint checksumOf(struct Launch launch) {
    const union {
        struct Launch launch;
        uint words[sizeof(struct Launch) / 4];
    } arguments = {launch};
    uint sum = 0;
    _Pragma("unroll") for (uint i = 0; i < sizeof(struct Launch) / 4; ++i) sum = scramble(sum ^ arguments.words[i]);
    return sum;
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
