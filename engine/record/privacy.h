#pragma once

#include "record/record.h"

namespace vrs {

/// With no serial number, UUID, computer name or path.
std::vector<RunRecord> withoutIdentity(std::vector<RunRecord> records);

} // namespace vrs
