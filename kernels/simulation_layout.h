// A simulated fault and its state, as the host writes it and memory_simulated.cl reads it. Addresses are in words.
#ifndef VRAMSCOPE_SIMULATION_LAYOUT_H
#define VRAMSCOPE_SIMULATION_LAYOUT_H

#ifdef __cplusplus
namespace vrs::kernel {
using uint = unsigned int;
using ulong = unsigned long long;
#endif

enum CellDefect {
    CellSound,
    CellStuck,
    CellTransition,
    CellWriteDisturb,
    CellReadDisturb,
    CellDeceptiveRead,
    CellBadRead,
    CellInverting,
    CellForcing,
    CellState,
    CellAliased,
    CellFading
};

// A fault of one word, or of a pair. The two words live here, so that they can be in different buffers.
struct CellFault {
    ulong victim;
    ulong aggressor;
    uint defect;
    uint victimMask;
    uint aggressorMask;
    uint level;     // 0 or all ones: what the victim bit is stuck at, forced to, or disturbed from.
    uint trigger;   // 0 or all ones: the aggressor's state, or where its transition ends.
    uint immediate; // Couplings act at once, not after the launch. Needs work-items that run in order.
    uint readsBeforeBadRead;
    uint fadeMilliseconds;

    uint victimValue;
    uint aggressorValue;
    uint victimWritten;
    uint triggered;
    uint writtenAtMilliseconds;
    uint padding;
};

enum FaultSite {
    SiteNone,
    SiteReading,
    SiteWriting,
    SiteCache,
    SiteLocalMemory,
    SiteArithmetic,
    SiteLink,
    SiteNarrowWriting
};

// A fault of many words. Chances are in units of 2^-32, and all ones is always.
struct FieldFault {
    // Where it is. A word must meet every condition.
    ulong begin;
    ulong end;
    uint site;
    uint addressMask; // (address & addressMask) == addressValue.
    uint addressValue;
    uint channels; // If not 0, stripes of 2^stripeShift vectors are hashed to so many channels, and the first is bad.
    uint stripeShift;
    uint weakChance; // That a word is one of the bad ones, for good.
    uint unit;       // If not 0, only this compute unit meets it.

    // When it strikes.
    uint odds; // In each access.
    uint onsetMilliseconds;
    uint onceFromLaunch; // If not 0, it strikes just once, in this launch or later.
    uint needsLoad;
    uint needsStep; // It strikes blocks of 128 bytes, in the first groups of a launch that follows a rest.
    uint dataMask;  // Only words with (value & dataMask) == dataValue.
    uint dataValue;

    // What it does.
    uint setMask;
    uint clearMask;
    uint flipMask;
    uint flipOneOf;     // One of these bits, at random.
    uint garbles;       // The whole vector.
    uint inversionMask; // These bytes are inverted if they have more than four zeros.
    uint bridgedMask;   // Each of these bits, and the next above it, both read as their AND.
    uint readFromMask;  // XORed onto the vector index.

    uint salt;
    uint padding;
};

enum { FieldCount = 2, MostHitsCounted = 1000, GroupsInStep = 8, SpoiltWritesKept = 64 };

// What the faults have really done, which tells a test the truth.
struct Strikes {
    uint hits[FieldCount];
    uint seen[FieldCount];         // Those that reached a check. A spoilt write does only if it is read back.
    uint seenLaunches[FieldCount]; // In how many launches those struck.
    uint lastLaunch[FieldCount];
    uint onceSpent;
    uint onceVector;
};

// A write that a fault has spoilt, and nothing has read yet.
struct SpoiltWrite {
    uint vector;
    uint sum;
    uint launch;
    uint fieldFromOne;
};

struct Simulation {
    struct CellFault cell;
    struct FieldFault fields[FieldCount];
    uint nowMilliseconds;
    uint launches;
    uint rested; // Just before this launch.
    uint padding;
    struct Strikes strikes;
    struct SpoiltWrite spoiltWrites[SpoiltWritesKept];
};

#ifdef __cplusplus
}
#endif
#endif
