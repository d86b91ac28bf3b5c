#pragma once

#include "diagnosis/assessment.h"
#include "wording/charts.h"
#include "wording/facts.h"
#include "wording/verdict_text.h"

namespace vrs {

Table stepTable(const RunRecord& record);
/// Names the best clean step; empty if there is none.
std::string bestStepText(const Tuning& tuning, const RunRecord& record);
/// Such as "Use +640 MHz", and how to set and confirm it. Both need a best step.
std::string clockToUseText(const Tuning& tuning, const RunRecord& record);
std::string marginText(const Tuning& tuning);
/// The verdict of a run of Tune, in the light of a later test of the same card.
VerdictText withConfirmation(VerdictText text, Confirmation confirmation, const LaterTest& later);
/// Bandwidth against the clock, or against the number of the step where there is no sensor.
Chart stepChart(const RunRecord& record);

} // namespace vrs
