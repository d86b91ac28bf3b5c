// The steps of assess(). No other layer may take one on its own, or two outputs could tell different stories.
#pragma once

#ifndef VRAMSCOPE_INSIDE_DIAGNOSIS
#error "Only engine/diagnosis may judge. Call assess(), and word what it gives."
#endif

#include "diagnosis/evidence.h"

namespace vrs {

/// Drivers run compute work at as little as 69% of a game's memory clock. Their power-saving clocks are half or less.
inline constexpr double leastShareOfWorkingClock = 0.6;

Verdict verdictOf(const RunRecord& record);
/// Empty for a run that tested most of the memory, with memory tests, at its working clock.
std::vector<Gap> gapsOf(const RunRecord& record);
bool isAtLowClock(const RunRecord& record);
/// The record's notices, and after them its signs.
std::vector<Notice> withSigns(const RunRecord& record, const std::optional<Speed>& speed);
/// Both need the notices, and the first needs the cooling too.
Conditions conditionsOf(const Assessment& assessment, const RunRecord& record);
Cooling coolingOf(const Assessment& assessment, const RunRecord& record);
NodeAction nodeActionOf(const RunRecord& record);

/// Every finding that the evidence supports on its own. No rule sees what another has found.
std::vector<Finding> applyRules(const Evidence& evidence);
/// A wrong word has passed through a link, a cache and a compute unit as well as a memory chip. This alone decides
/// which of them is to blame. It leaves the parts that it does not blame as NotTested.
Attribution attribute(std::vector<Finding> findings, const Evidence& evidence);

/// Whether the card or its driver failed, or the run was cut short after something had pointed that way.
bool hasCrashed(const RunRecord& record);
/// Empty unless the run went down after its first test had begun. Needs the notices.
std::optional<Crash> crashOf(const Assessment& assessment, const RunRecord& record);
/// Empty but for the preset that tries the loads apart.
std::vector<LoadTrial> loadsOf(const Assessment& assessment, const RunRecord& record);
/// What the tests that ended before a crash have proved of a part.
PartState provedBeforeCrash(Part part, const Crash& crash, const RunRecord& record);
/// For a run that went down with no errors.
Action afterCrash(const Assessment& assessment, const RunRecord& record);
/// Whether a run of Tune was last seen at a higher clock than one of its steps had.
bool isAtRaisedStep(const RunRecord& record);
std::vector<JudgedMark> judgeMarks(const RunRecord& record);
Tuning judgeTuning(const RunRecord& record, const Attribution& attribution);

/// Empty unless the record has an earlier run. Needs the verdict, the parts, the gaps and the warnings.
std::optional<Retest> judgeRetest(const Assessment& assessment, const RunRecord& record);
/// Whether the user was given this after one of the failures that the run is a retest of.
bool wasTold(const RunRecord& record, Action action);
bool wasTold(const RunRecord& record, Advice advice);

/// Needs all of the assessment but the action and the advice.
Action chooseAction(const Assessment& assessment, const RunRecord& record);
/// Needs the warnings, since to heed one is to take its own advice.
Advice adviceOf(Action action, const Assessment& assessment);

} // namespace vrs
