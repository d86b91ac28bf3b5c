#pragma once

#include "diagnosis/assessment.h"

namespace vrs {

/// What a partial pass lacked, a sentence for each gap.
std::string gapsText(const Assessment& assessment, const RunRecord& record);
/// What a pass says nothing about.
std::string beyondTestText(const RunRecord& record);
bool testedMatrixUnits(const RunRecord& record);

} // namespace vrs
