#pragma once

#include "memtests/steps.h"
#include "record/record.h"

namespace vrs {

struct FocusChoice {
    std::string test;
    Range range;
};

/// The memory test that has shown the most errors a second, and the range of memory that holds nearly all of them.
FocusChoice chooseFocus(const RunRecord& record);

} // namespace vrs
