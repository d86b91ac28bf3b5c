#pragma once

#include "record/record.h"
#include "run/step_runner.h"

namespace vrs {

using StepsOfTest = std::function<Steps(const std::string& test, std::uint64_t iteration)>;

struct FollowUpOrder {
    std::uint32_t number = 0;
    /// Whether to sort the failing places into channels, which takes seconds and changes no advice.
    bool locates = false;
    StepsOfTest stepsOf;
};

/// The follow-up: goes back to the failing places of `record`, tries them again, and sends what it saw. It overwrites
/// all memory, and ends early, without throwing, when the run is asked to end.
void followUp(const RunRecord& record, const FollowUpOrder& order, StepRunner& runner, EventStream& events);

} // namespace vrs
