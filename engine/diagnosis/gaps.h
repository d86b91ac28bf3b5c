#pragma once

#include "record/record.h"

namespace vrs {

/// Why a run without errors proves less than that the card's memory is sound.
enum class Gap { SmallSize, LowCoverage, FitsCache, NoMemoryTest, LowClock, Tuning };
inline constexpr std::array gapIds{"small_size", "low_coverage", "fits_cache", "no_memory_test", "low_clock", "tuning"};
inline const char* gapId(Gap gap) {
    return gapIds.at(static_cast<std::size_t>(gap));
}

/// Empty for a run that tested most of the memory, with memory tests, at its working clock.
std::vector<Gap> gapsOf(const RunRecord& record);

} // namespace vrs
