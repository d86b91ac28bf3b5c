// The conclusion of a retest. Each function needs an assessment that has one.
#pragma once

#include "diagnosis/assessment.h"

namespace vrs {

/// The conclusion, in place of or around `usual`, which is what the run would say on its own.
std::string retestAnswer(const std::string& usual, const Assessment& assessment, const RunRecord& record);
/// Why the retest proves too little, and what changed between the two runs.
std::string retestReason(const Assessment& assessment, const RunRecord& record);
/// What to keep as it is now, after a cure.
std::string keepCureText(const Retest& retest);

} // namespace vrs
