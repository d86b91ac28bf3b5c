#pragma once

#include "diagnosis/evidence.h"

namespace vrs {

/// Every finding that the evidence supports on its own. No rule sees what another has found.
std::vector<Finding> applyRules(const Evidence& evidence);

} // namespace vrs
