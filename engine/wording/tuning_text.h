#pragma once

#include "diagnosis/assessment.h"
#include "wording/charts.h"
#include "wording/facts.h"

namespace vrs {

Table stepTable(const RunRecord& record);
/// Names the best clean step; empty if there is none.
std::string bestStepText(const Tuning& tuning, const RunRecord& record);
/// What to set, if there is a best step.
std::string marginText(const Tuning& tuning, const RunRecord& record);
/// Bandwidth against the clock, or against the number of the step where there is no sensor.
Chart stepChart(const RunRecord& record);

} // namespace vrs
