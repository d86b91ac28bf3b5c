#pragma once

#include "record/record.h"

namespace vrs {

NodeAction nodeActionOf(const RunRecord& record);

} // namespace vrs
