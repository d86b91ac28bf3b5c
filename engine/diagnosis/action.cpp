// Chooses the one thing to do. For errors it tries the causes that the user can remove before it blames the card.
#include "diagnosis/judging.h"

namespace vrs {
namespace {

Action lowerRaisedClock(const Assessment& assessment) {
    const auto& conditions = assessment.conditions;
    if (assessment.blamesGpu() && conditions.coreOverclockMegahertz > 0)
        return Action::LowerCoreClock;
    if (!assessment.blamesGpu() && conditions.memoryOverclockMegahertz > 0)
        return Action::LowerMemoryClock;
    // Only the other clock is raised, which is a less likely cause, so one test at stock should settle it.
    return Action::ResetOverclock;
}

Action afterErrors(const Assessment& assessment, const RunRecord& record) {
    const auto& lead = assessment.findings.front();
    const auto& conditions = assessment.conditions;
    // Another test of a card that overheated would only overheat again.
    const auto testLonger = record.end.ending == Ending::TooHot ? Action::CheckCooling
                            : record.running()                  ? Action::LetItGoOn
                                                                : Action::TestLonger;
    if (assessment.has(Finding::RemappingFailed))
        return Action::TakeOutOfService;
    if (lead.code == Finding::MirroredCapacity)
        return Action::ReturnCounterfeit;
    if (lead.code == Finding::Link)
        return Action::Reseat;
    if (lead.code == Finding::SingleEvent)
        return testLonger;
    if (conditions.clocks == Conditions::Raised)
        return lowerRaisedClock(assessment);
    if (lead.code == Finding::EccUncorrected)
        return Action::TakeOutOfService;
    const bool fades = lead.code == Finding::Fading;
    if (lead.cameBack && !fades)
        return Action::ReturnCard;
    if (conditions.hot.value_or(fades || assessment.has(Finding::WarmUp)))
        return Action::CheckCooling;
    if (conditions.clocks == Conditions::Unknown && !fades)
        return Action::ResetAnyOverclock;
    return lead.code == Finding::Unclear ? testLonger : Action::ReturnCard;
}

Action afterPass(const Assessment& assessment, const RunRecord& record) {
    if (!assessment.warnings.empty())
        return Action::HeedWarning;
    if (assessment.gaps.empty())
        return Action::NothingToFix;
    if (assessment.hasGap(Gap::LowClock))
        return Action::RaiseMemoryClock;
    if (record.start.device.kind == DeviceKind::Cpu)
        return Action::SelectACard;
    if (assessment.hasGap(Gap::NoMemoryTest) || assessment.hasGap(Gap::Tuning))
        return Action::RunAllMemoryTests;
    return record.start.plan.size.wantsAll() ? Action::FreeMemory : Action::TestAllMemory;
}

Action withoutVerdict(const RunRecord& record) {
    const auto cause = record.end.cause.code;
    switch (record.end.ending) {
    case Ending::Running:
        return Action::Wait;
    case Ending::CouldNotStart:
        return cause == Cause::BuildFailed || cause == Cause::OwnBug ? Action::SendBugReport : Action::RemoveCause;
    case Ending::TooHot:
        return Action::CoolDown;
    case Ending::TooLittleMemory:
        return record.has(Notice::SmallBar)        ? Action::EnableResizableBar
               : record.has(Notice::SmallPageFile) ? Action::EnlargePageFile
                                                   : Action::CloseCardPrograms;
    case Ending::Stopped:
        return cause == Cause::Killed ? Action::CloseOtherPrograms : Action::FinishATest;
    default:
        return Action::TestAgain;
    }
}

Action ordinaryAction(const Assessment& assessment, const RunRecord& record) {
    switch (assessment.verdict) {
    case Verdict::Pass:
        return afterPass(assessment, record);
    case Verdict::ErrorsFound:
        return afterErrors(assessment, record);
    case Verdict::DeviceFailed:
        return Action::UpdateDriver;
    default:
        return withoutVerdict(record);
    }
}

Action whileTuning(const Tuning& tuning) {
    if (tuning.atCleanClock && std::ranges::any_of(tuning.steps, &JudgedStep::isTooHigh))
        return Action::UseBestClock;
    return tuning.steps.empty() || tuning.steps.back().state == JudgedStep::Steady ? Action::RaiseClock
                                                                                   : Action::GoBackOrTryMore;
}

} // namespace

Action chooseAction(const Assessment& assessment, const RunRecord& record) {
    const auto& tuning = assessment.tuning;
    if (tuning.tooHigh)
        return tuning.best() == nullptr ? Action::SetLowerClock
               : tuning.atCleanClock    ? Action::StayHere
                                        : Action::GoBack;
    const auto ordinary = ordinaryAction(assessment, record);
    if (!record.start.plan.tunes() || assessment.verdict == Verdict::ErrorsFound || record.stalledSeconds > 0 ||
        record.current.test.empty())
        return ordinary;
    if (record.running())
        return whileTuning(tuning);
    const bool endedWell = record.end.ending == Ending::Completed || record.end.ending == Ending::Stopped;
    const auto advice =
        ordinary == Action::HeedWarning ? assessment.warnings.front().kind().advice : kindOf(ordinary).advice;
    return endedWell && advice == Advice::TestMore && tuning.best() != nullptr ? Action::UseBestClock : ordinary;
}

} // namespace vrs
