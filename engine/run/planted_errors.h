#pragma once

#include "device/launch_shape.h"
#include "memtests/steps.h"
#include "record/error_totals.h"

namespace vrs {

/// A stretch of one buffer, with wrong bits for every work-item, vector and lane of a launch.
struct PlantedSite {
    PlantedSite(Range buffer, LaunchShape shape, const Pattern& data, std::uint64_t seed);

    Range range;
    /// What the host puts there.
    std::vector<std::uint32_t> words;
    std::vector<ErrorSample> plants;
};

std::vector<std::uint32_t> wordsOf(const Pattern& data, Range range);

} // namespace vrs
