#pragma once

#include "draw.h"

namespace vrs {

struct DrawnRun {
    RunRecord record;
    /// The same run, as a journal.
    std::string journal;
    /// How often each fault really struck, up to MostHitsCounted.
    std::vector<std::uint32_t> hits;
    bool mishapHappened = false;
    /// From the first error of the memory to the first result of a follow-up.
    std::optional<double> secondsToFinding;
};

/// Runs the draw through the shipped run loop, with its faults beneath the kernels from the first launch.
DrawnRun runDraw(const Draw& draw, const DeviceInfo& device);

} // namespace vrs
