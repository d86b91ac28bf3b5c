#pragma once

#include "diagnosis/assessment.h"
#include "diagnosis/places.h"

namespace vrs {

/// The memory's own rate of errors differs up to so much from one kind of access to another.
inline constexpr double leastTimesMemory = 10;

/// All that the rules go by, worked out once.
struct Evidence {
    explicit Evidence(const RunRecord& run);

    const RunRecord& record;
    /// Not 0 if the errors come as idle turns to full load, and not under steady load.
    std::uint64_t failedSteps = 0;
    FailingPlaces places;
    /// The lines that explain the stripes that came back, and the wrong bits of the stripes that they leave.
    std::vector<DataLine> lastingLines;
    std::vector<std::uint32_t> otherStripes;
    /// The same for the memory's errors that did not come back.
    std::vector<DataLine> transientLines;
    LooseErrors otherMemoryErrors;
    Rereads rereads;
    /// A word may have been wrong more than once, and the run ended before a follow-up could try it.
    bool untriedRepeats = false;
    /// By the finding that they would be.
    std::map<Finding::Code, LooseErrors> otherParts;
    /// Batches whose tally came back spoilt. The memory and the link can both do that, so they blame neither alone.
    LooseErrors spoiltTallies;
    /// How many separate events each compute unit saw, from 1.
    std::map<std::uint32_t, std::uint64_t> eventsByUnit;
};

} // namespace vrs
