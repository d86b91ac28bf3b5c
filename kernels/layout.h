// What the host and the kernels exchange. Every member is a 32-bit word, so both compilers lay it out alike.
#ifndef VRAMSCOPE_LAYOUT_H
#define VRAMSCOPE_LAYOUT_H

#ifdef __cplusplus
namespace vrs::kernel {
using uint = unsigned int;
#endif

enum PatternKind { PatternRepeat, PatternHashed, PatternWalking, PatternAddress, PatternToggling };

struct Pattern {
    uint kind;
    uint key;
    uint addressBits; // Hashed: flipped in the vector address. Toggling: they select the complement.
    uint words[4];    // XORed onto the four words of a vector.
};

// Which part of the card a launch tests.
enum Work { WorkMemory, WorkCache, WorkLocalMemory, WorkArithmetic };

// checksumOf, in receipt.cl, names each member.
struct Launch {
    uint baseLow; // Logical address of the buffer's first vector.
    uint baseHigh;
    uint count; // Vectors to touch; for the logic test, generators to run.
    uint first; // This and the next three map each of those to an index: see vectorIndex.
    uint spreadMask;
    uint spreadFactor;
    uint wrapMask;
    uint lanes;    // One bit for each word of the vector that is touched. See buffer.cl for narrow stores.
    uint gapLanes; // If not 0, replaces lanes in every fifth vector from gapPhase on.
    uint gapPhase;
    uint writes;
    uint moveMask; // XORed onto the index of the store.
    uint token;    // Fresh for each launch; each group adds it to its receipt.
    uint tag;      // Copied into samples, so that the host knows their sweep.
    uint regionShift;
    uint logicSteps;
    uint logicMultiplier;
    uint logicIncrement;
    uint logicInLocalMemory;
    uint logicVectorsPerItem;
    uint logicJumpMultiplier; // This and the next do all the steps in one. The host works them out.
    uint logicJumpIncrement;
    struct Pattern expected;
    struct Pattern written;
    uint work;
    uint rounds;  // How long each work-item goes on in an exercise, or with its arithmetic in the heat test.
    uint answer;  // What a group's arithmetic must come to.
    uint plant;   // XORed onto what an exercise expects, so that the self-check can make it fail.
    uint burnKey; // Picks the operands of the heat test.
    uint start;   // Added to each item before wrapMask, so that the launch begins in the middle of its vectors.
};

enum {
    StripeCount = 64, // One counter for all groups would slow a fast card by a sixth.
    SamplesPerStripe = 4,
    SampledVectorsPerGroup = 16,
    LinesPerStripe = 16,
    // Vectors with at most this many wrong bits are sampled in stripes of their own, so that a gross fault cannot crowd
    // a slight one out.
    SlightErrorBits = 2,
    RegionCount = 1024,
    UnitCount = 256,   // Compute units count from 1; 0 stands for an unknown one.
    WideErrorBits = 9, // More wrong bits than one byte lane can explain.

    // Indexes into Stripe.totals. Bit b is at (b % 8) * 4 + b / 8 within each direction.
    TotalRaised = 0,
    TotalLowered = 32,
    TotalWords = 64,
    TotalWideWords = 65,
    TotalInGroupRegion = 68,
    TotalCount = 72
};

// One repeat of the matrix test has so many rounds. In each, two matrices are multiplied by each of so many others.
enum { MatrixRounds = 16, MatrixTerms = 16 };

struct Sample {
    uint wordLow;
    uint wordHigh;
    uint expected;
    uint actual;
    uint reread;
    uint tag;
    uint unit;
    uint seal; // A checksum of the rest.
};

struct Stripe {
    uint receipt;
    uint samplesOffered;
    uint totals[TotalCount];
    uint vectorsDone;    // Compared plus written, as the work-items themselves counted.
    uint blanketVectors; // Wrong vectors of groups in which at least half were wrong.
    uint exerciseErrors;
    uint wrongLines[LinesPerStripe]; // Wrong reads of the cache test, by a hash of the line's address.
    uint padding[3];                 // Keeps stripes on separate cache lines.
    struct Sample samples[SamplesPerStripe];
};

struct Tally {
    struct Stripe stripes[StripeCount];
    uint regionWords[RegionCount];
    uint failedGroups[UnitCount]; // Of an exercise, by compute unit.
};

// engine/opencl/tally_copies.h explains how the tally is kept safe in memory that may be bad.
enum { TallyWords = sizeof(struct Tally) / 4, TallyCopies = 24 };

#ifdef __cplusplus
}
#endif
#endif
