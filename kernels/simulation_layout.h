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
    uint storedAtVictim; // What the real memory holds, so that a write by the host can be noticed.
    uint storedAtAggressor;
    uint padding;
};

// A fault of many words, which acts on reads. Chances are in units of 2^-32.
struct FieldFault {
    ulong begin;
    ulong end;
    uint addressMask; // Only words with (address & addressMask) == addressValue.
    uint addressValue;
    uint chance;
    uint transient; // The words that are hit change from launch to launch.
    uint setMask;
    uint clearMask;
    uint flipMask;
    uint readFromMask; // XORed onto the vector index.
    uint strayChance;  // Of one random bit, anywhere.
    uint arithmeticChance;
    uint onsetMilliseconds;
    uint salt;
    uint cacheFails;
    uint localMemoryFails;
    uint badUnit;   // If not 0, stray errors come only from this compute unit.
    uint needsLoad; // Stray errors come only while the core works hard.
};

struct Simulation {
    struct CellFault cell;
    struct FieldFault field;
    uint nowMilliseconds;
    uint launches;
};

#ifdef __cplusplus
}
#endif
#endif
