#pragma once

#include "simulator/simulator.h"

#include <functional>
#include <random>

namespace vrs {

/// Everything that a case can do to the memory.
struct Mischief {
    SimulatedFault fault;
    /// Changes the stored words of a piece of memory, from the host, between two launches.
    std::function<void(std::vector<std::uint32_t>& words, std::mt19937_64& random)> spoil;
    /// So many times; 0 means before every other launch, for as long as the run lasts.
    int spoilCount = 0;
    /// The share of stray errors in random bits that comes on top of the fault's own.
    double noise = 0.03;
    std::uint64_t spoilBytes = 32;
};

struct FaultCase {
    const char* id;
    const char* description;
    /// The right findings, joined by "+"; and what the follow-up must make of the first, if anything.
    const char* findings;
    const char* stage;
    /// Whether the same places fail again, which alone can justify "return the card".
    bool lasts;
    /// The memory tests that can find it, beside `hashed` and `repeated-reads`.
    std::vector<std::string> tests;
    std::function<void(Mischief&, const FaultPlacement&, const std::vector<Range>&)> arrange;
};

const std::vector<FaultCase>& faultCases();

} // namespace vrs
