#pragma once

#include "diagnosis/tuning.h"
#include "report/charts.h"
#include "report/facts.h"

namespace vrs {

Tone stepTone(const JudgedStep& judged);
Table stepTable(const RunRecord& record);
/// Names the best clean step; empty if there is none.
std::string bestStepText(const RunRecord& record);
/// Bandwidth against the clock, or against the number of the step where there is no sensor.
/// What to set, if there is a best step.
std::string marginText(const RunRecord& record);
Chart stepChart(const RunRecord& record);

} // namespace vrs
