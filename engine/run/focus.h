#pragma once

#include "record/record.h"
#include "run/follow_up.h"

namespace vrs {

/// Loops the most telling memory test over the failing range of memory, and sends the rate of errors a few times a
/// second. Ends by throwing EndRequested.
[[noreturn]] void focusOnFailingRange(const RunRecord& record, StepRunner& runner, EventStream& events,
                                      const StepsOfTest& stepsOf);

} // namespace vrs
