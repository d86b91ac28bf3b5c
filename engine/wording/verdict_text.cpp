#include "wording/verdict_text.h"

#include "base/text.h"
#include "memtests/catalogue.h"
#include "wording/advice_text.h"
#include "wording/crash_text.h"
#include "wording/facts.h"
#include "wording/finding_text.h"
#include "wording/notice_text.h"
#include "wording/pass_text.h"
#include "wording/retest_text.h"
#include "wording/tuning_text.h"

#include <algorithm>
#include <cmath>
#include <iterator>

namespace vrs {
namespace {

std::string headlineOf(const Assessment& assessment, const RunRecord& record) {
    if (record.running() && record.stalledSeconds > 0 && record.errorCount() == 0)
        return say("The driver is not answering");
    if (record.running() && record.current.test.empty())
        return say("Preparing");
    if (record.running())
        return record.errorCount() > 0 ? say("Testing: errors found") : say("Testing: no errors so far");
    if (record.end.ending == Ending::Missing && record.errorCount() == 0)
        return record.start.version.empty() ? say("Missing: no result")
                                            : say("No result: the journal cannot be trusted");
    switch (assessment.verdict) {
    case Verdict::Pass:
        if (!assessment.gaps.empty())
            return !assessment.warnings.empty() ? say("Partial pass, with a warning") : say("Partial pass");
        return !assessment.warnings.empty() ? say("No errors found, with a warning") : say("No errors found");
    case Verdict::ErrorsFound:
        return say("Errors found");
    case Verdict::CouldNotTest:
        return record.end.ending == Ending::Interrupted ? say("No result: the run was cut short")
                                                        : say("Could not test");
    case Verdict::Incomplete:
        return say("Incomplete");
    default:
        return say("Device or driver failed");
    }
}

std::string endingText(const RunRecord& record) {
    const auto place = record.followingUp      ? say("during the follow-up")
                       : !record.focus.empty() ? say("while looking for the bad chip")
                       : record.current.test.empty()
                           ? say("while starting")
                           : say("during {}, iteration {}", testName(record.current.test), record.current.iteration);
    switch (record.end.ending) {
    case Ending::Stopped:
    case Ending::TooHot:
        return say("The run was stopped {}.", place);
    case Ending::StoppedAtError:
        return say("The run stopped at the first error.");
    case Ending::DeviceFailed:
        return say("The device or its driver failed {}.", place);
    case Ending::Hung:
        return say("The driver stopped answering {}.", place);
    case Ending::Interrupted:
        return say("The run was cut short {}: the program was killed, or the driver or the computer went down.", place);
    default:
        return {};
    }
}

std::string errorCountsText(const RunRecord& record) {
    const auto all = errorsText(record.errorCount());
    const auto some = [&](std::uint64_t count) { return count == record.errorCount() ? all : formatCount(count); };
    std::vector<std::string> sources;
    if (record.errors.words > 0)
        sources.push_back(
            say("{} in the memory (wrong bits: {})", some(record.errors.words), formatCount(record.errors.bits())));
    for (const auto& part : record.partErrors)
        if (part.count > 0)
            sources.push_back(say("{} in {}", some(part.count), testName(part.test)));
    if (record.eccUncorrected > 0)
        sources.push_back(say("{} that ECC could not correct", some(record.eccUncorrected)));
    if (record.has(Notice::RemappingFailed))
        sources.push_back(say("1 bad row that the card could not replace"));
    return sources.size() == 1 && !record.has(Notice::RemappingFailed) ? asSentence(sources.front())
                                                                       : say("{}: {}.", all, joined(sources, "; "));
}

std::string testedText(const RunRecord& record) {
    const auto tested = formatBytes(record.coverage.bytesTested);
    const auto& device = record.start.device;
    // A damaged journal may have lost the line that describes the device.
    const auto memory = device.memoryBytes == 0 ? tested
                        : device.sharesHostMemory()
                            ? say("{} of system RAM", tested)
                            : say("{} of the card's {}", tested, formatBytes(device.memoryBytes));
    const auto time = formatDuration(record.secondsTested());
    return record.iterationsDone == 0
               ? say("Tested {} for {}.", memory, time)
               : say("Tested {} for {}, in {}.", memory, time, iterationsText(record.iterationsDone));
}

std::string countsText(const RunRecord& record) {
    return joined({record.errorCount() > 0 ? errorCountsText(record) : "",
                   record.work.bytesChecked > 0 && !record.running() ? testedText(record) : ""},
                  " ");
}

std::string scopeOf(const RunRecord& record) {
    return joined({countsText(record), endingText(record), causeText(record.end.cause)}, " ");
}

/// One plain sentence about the card, and the main reason for it.
struct Answer {
    std::string sentence;
    std::string reason;
};

Answer afterErrors(const Assessment& assessment, const RunRecord& record) {
    std::vector<std::string> reasons{asSentence(errorsText(record.errorCount()))};
    for (const auto& finding : assessment.findings)
        reasons.push_back(asSentence(findingText(finding, assessment, record).title));
    reasons.push_back(clocksText(assessment.conditions));
    if (record.end.ending == Ending::TooHot)
        reasons.push_back(causeText(record.end.cause));
    if (assessment.wentDown)
        reasons.push_back(joined({endingText(record), crashText(assessment)}, " "));
    if (const auto marks = marksText(assessment); !marks.empty())
        return {marks, asSentence(faultText(assessment, record)) + ' ' + joined(reasons, " ")};
    if (!assessment.marks.empty() && !record.running())
        reasons.push_back(say("No mark clearly changed the errors."));
    return {faultText(assessment, record), joined(reasons, " ")};
}

Answer afterPass(const Assessment& assessment, const RunRecord& record) {
    const auto gaps = gapsText(assessment, record);
    if (!assessment.warnings.empty()) {
        std::vector<std::string> others{gaps};
        std::ranges::transform(assessment.warnings.begin() + 1, assessment.warnings.end(), std::back_inserter(others),
                               noticeText);
        return {headlineOf(assessment, record), joined(others, " ")};
    }
    if (!gaps.empty())
        return {say("Partial pass: no errors in what was tested"), joined({gaps, loadsText(assessment)}, " ")};
    if (!assessment.loads.empty())
        return {say("The GPU did not crash, and made no errors"), loadsText(assessment)};
    return {record.start.device.sharesHostMemory() ? say("No errors found in the RAM that was tested")
                                                   : say("No errors found in this card's memory"),
            record.start.device.kind == DeviceKind::Cpu ? countsText(record) : ""};
}

std::string tuningTrouble(const Assessment& assessment, const RunRecord& record) {
    const auto clock = record.tuning.latest.memoryMegahertz;
    return !assessment.tuning.tooHigh ? ""
           : !assessment.wentDown     ? say("The memory clock was too high")
           : clock                    ? say("The GPU crashed at a memory clock of {}", readingText(clock, "MHz"))
                                      : say("The GPU crashed");
}

Answer afterTuning(const Assessment& assessment, const RunRecord& record) {
    const auto& tuning = assessment.tuning;
    const auto trouble = tuningTrouble(assessment, record);
    const auto errors = record.errorCount() > 0 ? asSentence(errorsText(record.errorCount())) : "";
    if (tuning.best() == nullptr)
        return {trouble, errors};
    return {clockToUseText(tuning, record),
            joined({asSentence(bestStepText(tuning, record)), tuning.tooHigh ? asSentence(trouble) : "", errors}, " ")};
}

std::string failureText(const Assessment& assessment, const RunRecord& record) {
    const auto time = formatDuration(record.secondsTested());
    if (record.current.test.empty() || record.end.cause.code == Cause::GpuMissing)
        return record.end.cause.code == Cause::GpuMissing ? say("A graphics card is missing")
                                                          : say("The GPU or its driver failed before the test began");
    if (assessment.crash && assessment.crash->leftBus)
        return say("The card fell off the bus {} into the test", time);
    if (record.end.ending == Ending::Interrupted)
        return say("It went down {} into the test", time);
    if (record.end.ending == Ending::Hung)
        return say("The driver stopped answering {} into the test", time);
    return record.end.cause.code == Cause::DriverCrashed ? say("The driver crashed {} into the test", time)
                                                         : say("The GPU or its driver failed {} into the test", time);
}

Answer afterFailure(const Assessment& assessment, const RunRecord& record) {
    if (assessment.action == Action::ResetAnyOverclock ||
        (assessment.advice == Advice::Replace && assessment.findings.empty()))
        return {failureText(assessment, record), causeText(record.end.cause)};
    return {failureText(assessment, record),
            joined({crashText(assessment), loadsText(assessment),
                    assessment.has(Finding::RepeatedCrash)
                        ? asSentence(findingText({Finding::RepeatedCrash}, assessment, record).title)
                    : assessment.crash ? say("One crash is only a hint, and does not show a faulty GPU.")
                                       : say("That alone does not show a faulty GPU."),
                    assessment.conditions.clocks == Conditions::Raised ? clocksText(assessment.conditions) : ""},
                   " ")};
}

Answer answerOf(const Assessment& assessment, const RunRecord& record) {
    const auto cause = joined({causeText(record.end.cause), endingText(record)}, " ");
    const auto best = bestStepText(assessment.tuning, record);
    switch (assessment.action) {
    case Action::Wait:
        return {headlineOf(assessment, record), warningsText(record)};
    case Action::TestAgain:
        return {say("There is no result"), joined({cause, crashText(assessment)}, " ")};
    case Action::FinishATest:
    case Action::CloseOtherPrograms:
        return {say("The test did not finish, so there is no result"), cause};
    case Action::SendBugReport:
        return {say("VRAMscope does not work on this GPU"), cause};
    case Action::RemoveCause:
        return {say("The GPU could not be tested")};
    case Action::CoolDown:
        return assessment.crash ? afterFailure(assessment, record)
                                : Answer{say("The GPU got too hot to finish the test"), cause};
    case Action::EnableResizableBar:
    case Action::EnlargePageFile:
    case Action::CloseCardPrograms:
        return {say("Too little of the memory could be tested"), cause};
    case Action::RuleOutSystemRam:
        return {say("The errors may lie in the computer's RAM"),
                joined({say("The memory that failed was too slow to be the card's own."),
                        afterErrors(assessment, record).reason},
                       " ")};
    case Action::HoldClock:
    case Action::RaiseClock:
    case Action::GoBackOrTryMore:
        return {best.empty() ? say("Measuring the first step") : best};
    case Action::UseBestClock:
    case Action::GoBack:
    case Action::StayHere:
    case Action::SetLowerClock:
        return afterTuning(assessment, record);
    default:
        if (assessment.verdict == Verdict::Incomplete)
            return {say("The memory made no errors, but a part of the GPU could not be tested"), warningsText(record)};
        // The other actions follow from a verdict, whose words do not depend on them.
        return assessment.verdict == Verdict::Pass          ? afterPass(assessment, record)
               : assessment.verdict == Verdict::ErrorsFound ? afterErrors(assessment, record)
                                                            : afterFailure(assessment, record);
    }
}

} // namespace

std::string withOrigin(const std::string& line, const RunRecord& record) {
    const auto marked = record.simulated() ? say("SIMULATED: {}", line) : line;
    return record.isForeign() ? say("Someone else's result: {}", marked) : marked;
}

VerdictText verdictText(const RunRecord& record) {
    const auto assessment = assess(record);
    auto answer = answerOf(assessment, record);
    if (assessment.retest && assessment.action != Action::Wait)
        answer = {retestAnswer(answer.sentence, assessment, record),
                  joined({retestReason(assessment, record), answer.reason}, " ")};
    VerdictText text{headlineOf(assessment, record),
                     answer.sentence,
                     actionText(assessment, record),
                     answer.reason,
                     scopeOf(record),
                     assessment.tone};
    if (record.running() && assessment.verdict == Verdict::ErrorsFound && !assessment.tuning.tooHigh) {
        text.reason = joined({text.reason, say("Still testing: {}.", progressText(record))}, " ");
    }
    if (record.later && assessment.advisesClock())
        text = withConfirmation(text, assessment.tuning.confirmation, *record.later);
    if (record.isForeign()) {
        text.reason = joined({assessment.verdict == Verdict::Pass ? "" : asSentence(text.answer), text.reason}, " ");
        text.answer = assessment.advisesClock() ? text.answer : text.headline;
        text.action = noticeText({Notice::Foreign});
    }
    text.headline = withOrigin(text.headline, record);
    text.answer = withOrigin(text.answer, record);
    return text;
}

std::vector<std::string> evidenceOf(const RunRecord& record) {
    const auto assessment = assess(record);
    std::vector<std::string> paragraphs{scopeOf(record), crashText(assessment), loadsText(assessment),
                                        gapsText(assessment, record)};
    if (assessment.tuning.tooHigh && assessment.wentDown)
        paragraphs.insert(paragraphs.begin(), asSentence(tuningTrouble(assessment, record)));
    if (assessment.retest && !record.running())
        paragraphs.push_back(joined({say("This is a retest of the run of {}.", timeText(record.earlier->unixSeconds)),
                                     retestReason(assessment, record)},
                                    " "));
    for (const auto& finding : assessment.findings) {
        const auto text = findingText(finding, assessment, record);
        paragraphs.push_back(asSentence(text.title) + ' ' + text.evidence);
    }
    for (const auto& finding : assessment.advisesClock() ? std::vector<Finding>() : assessment.masked)
        paragraphs.push_back(maskedText(finding, assessment));
    if (!record.followUp.fresh.empty())
        paragraphs.push_back(
            say("The follow-up provoked more errors. The findings count those too; the total does not."));
    paragraphs.push_back(clocksText(assessment.conditions));
    paragraphs.push_back(beyondTestText(assessment, record));
    std::ranges::transform(assessment.notices, std::back_inserter(paragraphs), noticeLine);
    if (record.simulated())
        paragraphs.push_back(say("The fault is simulated, so this says nothing about the real GPU."));
    std::erase(paragraphs, "");
    return paragraphs;
}

std::string warningsText(const RunRecord& record) {
    std::vector<std::string> texts;
    for (const auto& notice : assess(record).notices)
        if (notice.isFlagged() && notice.code != Notice::Simulated)
            texts.push_back(noticeText(notice));
    return joined(texts, " ");
}

std::string progressText(const RunRecord& record) {
    if (record.stalledSeconds > 0)
        return say("No answer from the driver for {:.0f} s", record.stalledSeconds);
    if (record.current.test.empty())
        return say("Preparing the device");
    if (record.start.plan.focus && record.focus.empty() && record.errors.words == 0)
        return say("Waiting for the first error, in {}, before looking for the bad chip",
                   testName(record.current.test));
    if (record.followingUp)
        return say("Follow-up: trying the failing places again");
    if (!record.focus.empty()) {
        const auto& tick = record.focus.back();
        return say("Looking for the bad chip with {}, on the {} from offset {}", testName(tick.test),
                   formatBytes(tick.end - tick.begin), formatOffset(tick.begin));
    }
    const auto place = say("Iteration {}, {}", record.current.iteration, testName(record.current.test));
    if (const auto left = record.latest.secondsLeft)
        return *left < 90 ? say("{}, about {:.0f} s left", place, std::ceil(*left))
                          : say("{}, about {:.0f} min left", place, *left / 60);
    return say("{}, {} so far", place, formatDuration(record.secondsTested()));
}

} // namespace vrs
