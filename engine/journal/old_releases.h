#pragma once

#include "record/record.h"

namespace vrs {

/// Fills in what the release that wrote a journal left unsaid, so that no other code needs to know about releases.
void bringUpToDate(RunRecord& record);

} // namespace vrs
