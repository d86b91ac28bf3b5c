#pragma once

#include "record/record.h"
#include "run/step_runner.h"

namespace vrs {

using StepsOfTest = std::function<Steps(const std::string& test, std::uint64_t iteration)>;

/// The follow-up: goes back to the failing places of `record`, tries them again, and sends what it saw. It overwrites
/// all memory, and ends early, without throwing, when the run is asked to end.
void followUp(const RunRecord& record, StepRunner& runner, EventStream& events, const StepsOfTest& stepsOf);

} // namespace vrs
