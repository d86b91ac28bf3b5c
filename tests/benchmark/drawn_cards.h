#pragma once

#include "device/device.h"

namespace vrs {

struct DrawOrder {
    unsigned runs = 0;
    /// The seeds count up from here.
    std::uint64_t firstSeed = 0;
    std::uint64_t bytes = 0;
    /// If not empty, a folder for each run's journal.
    std::string journals;
    /// If not empty, a test that no run has.
    std::string without;
    bool firstRunOnly = false;
};

/// Prints each miss with its seed on standard error, and then fault against outcome. Throws if a law was broken.
void benchDrawnCards(const DeviceInfo& device, const DrawOrder& order);

} // namespace vrs
