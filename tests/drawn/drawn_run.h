#pragma once

#include "draw.h"

namespace vrs {

/// What one fault has really done, by the simulator's own counts. Each stops at MostHitsCounted.
struct Sightings {
    std::uint32_t strikes = 0;
    /// Those that reached a check.
    std::uint32_t seen = 0;
    /// Those of them that came in the test in which the computer slept, whose results must be thrown away.
    std::uint32_t seenAroundSleep = 0;
    /// In how many launches it was seen by tests that ran to their end.
    std::uint32_t launchesInTests = 0;
    /// For Tune: the lowest clock at which it was seen.
    std::optional<double> lowestClock;
};

struct DrawnRun {
    RunRecord record;
    /// The same run, as a journal.
    std::string journal;
    /// One for each fault.
    std::vector<Sightings> sightings;
    bool mishapHappened = false;
    /// From the first error of the memory to the first result of a follow-up.
    std::optional<double> secondsToFinding;
};

/// Runs the draw through the shipped run loop, with its faults beneath the kernels from the first launch. The record is
/// that of a graphics card which has no more memory than was tested.
DrawnRun runDraw(const Draw& draw, const DeviceInfo& device);

} // namespace vrs
