#pragma once

#include "diagnosis/assessment.h"

namespace vrs {

/// Under which load the run went down, and the last readings. Empty if it did not.
std::string crashText(const Assessment& assessment);
/// Which of the loads the card survived, and at what power. Empty for a run that did not try them apart.
std::string loadsText(const Assessment& assessment);

} // namespace vrs
