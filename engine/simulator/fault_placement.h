#pragma once

#include "base/values.h"
#include "kernels/simulation_layout.h"
#include "memtests/fault.h"
#include "memtests/steps.h"

namespace vrs {

struct FaultPlacement {
    std::uint64_t victimOffset = 0;
    /// What the victim bit is stuck at, forced to, or disturbed from.
    bool level = false;
    /// The aggressor's state, or where its transition ends.
    bool trigger = false;
    /// A wish: at the edge of memory there is room on one side only.
    bool aggressorAbove = false;
    /// Decides bits, distances and everything else.
    std::uint64_t seed = 0;
    double fadeSeconds = 0;
    double onsetSeconds = 0;
};

/// How much of the tally a fault of the memory or the link strikes. Its receipts may stay in the cache.
enum class TallyReach { None, AllButReceipts, All };

struct SimulatedFault {
    kernel::Simulation state{};
    TallyReach tally = TallyReach::None;
    /// If not 0, offsets wrap around here.
    std::uint64_t realBytes = 0;
    /// If not 0, the device is lost at this time.
    double lostAtSeconds = 0;
};

/// In the units of FieldFault.
std::uint32_t chanceOf(double probability);
/// It reaches every word in every access, and does nothing to it yet.
kernel::FieldFault fieldEverywhere(kernel::FaultSite site, std::uint32_t salt);

/// Somewhere in the last GiB, or the last eighth of a smaller memory.
FaultPlacement randomPlacement(std::uint64_t seed, const std::vector<Range>& buffers);

SimulatedFault placeFault(Fault fault, const FaultPlacement& placement, const std::vector<Range>& buffers);

/// Where a fault of one or two words is, so that the report can be held against it. Empty for the others.
Values locationOf(const SimulatedFault& fault);

} // namespace vrs
