#pragma once

#include "diagnosis/assessment.h"

namespace vrs {

/// What a partial pass lacked, a sentence for each gap.
std::string gapsText(const Assessment& assessment, const RunRecord& record);
/// What a pass says nothing about; empty for any other verdict.
std::string beyondTestText(const Assessment& assessment, const RunRecord& record);
bool testedMatrixUnits(const RunRecord& record);

} // namespace vrs
