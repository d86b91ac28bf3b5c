#pragma once

#include "record/record.h"

namespace vrs {

struct Finding {
    /// Stable, for programs.
    std::string id;
    std::string title;
    std::string evidence;
    std::string nextStep;
};

/// What the errors of the whole run are consistent with; empty if there are none.
std::vector<Finding> diagnose(const RunRecord& record);

} // namespace vrs
