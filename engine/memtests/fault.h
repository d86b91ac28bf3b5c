#pragma once

#include <span>
#include <string_view>

namespace vrs {

/// The kinds of fault that the simulator can make, and that a memory test can claim to detect.
enum class Fault {
    StuckBit,
    Transition,
    WriteDisturb,
    ReadDisturb,
    DeceptiveRead,
    BadRead,
    InvertingInWord,
    ForcingInWord,
    StateInWord,
    InvertingNextWord,
    ForcingNextWord,
    StateNextWord,
    InvertingInRow,
    ForcingInRow,
    StateInRow,
    InvertingFar,
    ForcingFar,
    StateFar,
    Aliasing,
    Retention,
    FixedCells,
    WeakBit,
    RandomFlips,
    WarmUp,
    WrongBlocks,
    ByteLane,
    DeadChannel,
    MirroredCapacity,
    Arithmetic,
    Link,
    Cache,
    LocalMemory,
    ComputeUnit,
    UnderLoad,
    LoadSteps,
    NarrowWrites,
    AllWrong,
};

struct FaultKind {
    Fault fault;
    const char* id;
    const char* description;
};

std::span<const FaultKind> faultKinds();
/// Throws InputError for an unknown name.
const FaultKind& findFault(std::string_view id);

} // namespace vrs
