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

bool hasChanged(const Assessment& assessment, Retest::Change change) {
    return assessment.retest && assessment.retest->changes.contains(change);
}

// A memory clock that was lowered to the card's own top clock, or below, is at stock though no offset says so.
Conditions::Clocks clocksOf(const Assessment& assessment, const RunRecord& record) {
    constexpr double roundingMegahertz = 3;
    const auto top = record.card.maxMemoryMegahertz;
    const bool loweredToStock = hasChanged(assessment, Retest::MemoryClockLowered) && !assessment.blamesGpu() && top &&
                                workingMemoryMegahertz(record).value_or(*top * 2) <= *top + roundingMegahertz;
    const auto clocks = assessment.conditions.clocks;
    // In Tune without a sensor of the clock, each marked step is a higher one.
    if (record.start.plan.tunes() && !record.tuning.latest.memoryMegahertz && isAtRaisedStep(record))
        return Conditions::Raised;
    return clocks == Conditions::Unknown && loweredToStock ? Conditions::Stock : clocks;
}

Action afterLinkErrors(const Assessment& assessment, const RunRecord& record) {
    if (!wasTold(record, Action::Reseat))
        return Action::Reseat;
    return wasTold(record, Action::TryAnotherSlot) || hasChanged(assessment, Retest::Slot) ? Action::ReturnCard
                                                                                           : Action::TryAnotherSlot;
}

// A bad link spoils the counters too, and a run that is cut short may have seen little else.
bool hintsAtLinkAlone(const Assessment& assessment, const RunRecord& record) {
    return assessment.has(Finding::Unclear) && record.errors.words == 0 && !wasTold(record, Action::Reseat) &&
           std::ranges::count(assessment.masked, Finding::Link, &Finding::code) > 0;
}

// A first failure gets the gentlest step. A second gets all that is left to try, so that the third can conclude.
Action afterErrors(const Assessment& assessment, const RunRecord& record) {
    const auto& lead = assessment.findings.front();
    const bool failedBefore = assessment.retest && assessment.retest->failedBefore;
    const bool fades = lead.code == Finding::Fading;
    const auto clocks = clocksOf(assessment, record);
    const bool toldToCool = wasTold(record, Advice::CheckCooling) || wasTold(record, Action::ResetAndCool);
    const bool toldToReset = wasTold(record, Action::ResetOverclock) || wasTold(record, Action::ResetAnyOverclock) ||
                             wasTold(record, Action::ResetAndCool);
    // Where no sensor shows that the memory is cool, heat is tried once before a card of unknown clocks is given up.
    const bool mayBeHeat =
        !toldToCool && assessment.conditions.hot.value_or(fades || assessment.has(Finding::WarmUp) ||
                                                          (failedBefore && clocks != Conditions::Stock));
    const bool mayBeClock = !toldToReset && clocks == Conditions::Unknown && !fades;
    // Another test of a card that overheated would only overheat again.
    const auto testLonger = record.end.ending == Ending::TooHot ? Action::CheckCooling
                            : record.running()                  ? Action::LetItGoOn
                                                                : Action::TestLonger;
    if (assessment.has(Finding::RemappingFailed))
        return Action::TakeOutOfService;
    if (lead.code == Finding::MirroredCapacity)
        return record.start.device.sharesHostMemory() ? Action::ReturnCard : Action::ReturnCounterfeit;
    if (lead.code == Finding::SingleEvent && !failedBefore)
        return testLonger;
    if (lead.code == Finding::Link || hintsAtLinkAlone(assessment, record) ||
        (lead.code == Finding::SingleEvent && assessment.stateOf(Part::Link) == PartState::Suspect))
        return afterLinkErrors(assessment, record);
    if (assessment.conditions.mayBeSystemRam)
        return Action::RuleOutSystemRam;
    if (clocks == Conditions::Raised)
        return !failedBefore ? lowerRaisedClock(assessment) : mayBeHeat ? Action::ResetAndCool : Action::ResetOverclock;
    if (lead.code == Finding::EccUncorrected)
        return Action::TakeOutOfService;
    if (lead.cameBack && !fades)
        return Action::ReturnCard;
    if (mayBeHeat)
        return mayBeClock && failedBefore ? Action::ResetAndCool : Action::CheckCooling;
    if (mayBeClock)
        return Action::ResetAnyOverclock;
    if (lead.code == Finding::Unclear && !failedBefore)
        return testLonger;
    if (assessment.conditions.hot == true)
        return Action::ServiceCooler;
    return clocks == Conditions::Unknown && !fades ? Action::ReturnIfAtStock : Action::ReturnCard;
}

Action afterPass(const Assessment& assessment, const RunRecord& record) {
    if (!assessment.warnings.empty())
        return Action::HeedWarning;
    if (assessment.retest && assessment.retest->weakness == Retest::Weakness::SameOverclock)
        return Action::ResetOverclock;
    if (assessment.retestIs(Retest::Unproven) && !assessment.hasGap(Gap::LowClock))
        return Action::RepeatInFull;
    if (assessment.gaps.empty())
        return assessment.retestIs(Retest::Cured) ? Action::KeepTheCure
               : record.start.plan.findsCrashes() ? Action::LookBeyondCard
                                                  : Action::NothingToFix;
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
    case Ending::Completed:
        return Action::UpdateDriver;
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
        return afterCrash(assessment, record);
    default:
        // To be cut short twice under one load is no longer likely to be a killed program.
        return assessment.has(Finding::RepeatedCrash) ? afterCrash(assessment, record) : withoutVerdict(record);
    }
}

Action whileTuning(const Tuning& tuning) {
    if (tuning.atCleanClock && std::ranges::any_of(tuning.steps, &JudgedStep::isTooHigh))
        return Action::UseBestClock;
    if (tuning.steps.empty())
        return Action::HoldClock;
    return tuning.steps.back().state == JudgedStep::Steady ? Action::RaiseClock : Action::GoBackOrTryMore;
}

} // namespace

Advice adviceOf(Action action, const Assessment& assessment) {
    return action == Action::HeedWarning ? assessment.warnings.front().kind().advice : kindOf(action).advice;
}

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
    const auto advice = adviceOf(ordinary, assessment);
    return endedWell && advice == Advice::TestMore && tuning.best() != nullptr ? Action::UseBestClock : ordinary;
}

} // namespace vrs
