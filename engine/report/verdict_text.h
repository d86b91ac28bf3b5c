#pragma once

#include "diagnosis/verdict.h"

namespace vrs {

struct VerdictText {
    std::string headline;
    /// What was tested and how the run ended.
    std::string scope;
    std::string nextStep;
};

/// Also describes a run that is still going.
VerdictText verdictText(const RunRecord& record);
/// The current memory test and the time left.
std::string progressText(const RunRecord& record);

} // namespace vrs
