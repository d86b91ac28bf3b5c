#include "wording/verdict_text.h"

#include "base/text.h"
#include "memtests/catalogue.h"
#include "wording/advice_text.h"
#include "wording/facts.h"
#include "wording/finding_text.h"
#include "wording/notice_text.h"
#include "wording/pass_text.h"
#include "wording/tuning_text.h"

#include <algorithm>
#include <cmath>
#include <iterator>

namespace vrs {
namespace {

std::string headlineOf(const RunRecord& record) {
    if (record.running() && record.stalledSeconds > 0 && record.errorCount() == 0)
        return say("The driver is not answering");
    if (record.running() && record.current.test.empty())
        return say("Preparing");
    if (record.running())
        return record.errorCount() > 0 ? say("Testing: errors found") : say("Testing: no errors so far");
    if (record.end.ending == Ending::Missing && record.errorCount() == 0)
        return record.start.version.empty() ? say("Missing: no result")
                                            : say("No result: the journal cannot be trusted");
    switch (verdictOf(record)) {
    case Verdict::Pass:
        if (!gapsOf(record).empty())
            return hasWarnings(record) ? say("Partial pass, with a warning") : say("Partial pass");
        return hasWarnings(record) ? say("No errors found, with a warning") : say("No errors found");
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

std::string countsText(const RunRecord& record) {
    std::vector<std::string> parts;
    std::vector<std::string> sources;
    if (record.errors.words > 0)
        sources.push_back(say("{} in words of the memory (wrong bits: {})", formatCount(record.errors.words),
                              formatCount(record.errors.bits())));
    for (const auto& part : record.partErrors)
        if (part.count > 0)
            sources.push_back(say("{} in {}", formatCount(part.count), testName(part.test)));
    if (record.eccUncorrected > 0)
        sources.push_back(say("{} that ECC could not correct", formatCount(record.eccUncorrected)));
    if (record.has(Notice::RemappingFailed))
        sources.push_back(say("1 bad row that the card could not replace"));
    if (!sources.empty())
        parts.push_back(say("{}: {}.", errorsText(record.errorCount()), joined(sources, "; ")));
    if (record.work.bytesChecked > 0 && !record.running()) {
        const auto memory = record.start.device.sharesHostMemory()
                                ? say("{} of system RAM", formatBytes(record.coverage.bytesTested))
                                : say("{} of the card's {}", formatBytes(record.coverage.bytesTested),
                                      formatBytes(record.start.device.memoryBytes));
        parts.push_back(say("Tested {} for {}, in {}.", memory, formatDuration(record.secondsTested()),
                            iterationsText(record.iterationsDone)));
    }
    return joined(parts, " ");
}

std::string scopeOf(const RunRecord& record) {
    return joined({countsText(record), endingText(record), causeText(record.end.cause)}, " ");
}

struct Answer {
    std::string sentence;
    std::string action;
    std::string reason;
};

Answer afterErrors(const Assessment& assessment, const RunRecord& record) {
    std::vector<std::string> reasons{asSentence(errorsText(record.errorCount()))};
    for (const auto& finding : assessment.findings)
        reasons.push_back(asSentence(findingText(finding, assessment, record).title));
    reasons.push_back(clocksText(assessment.conditions));
    if (record.end.ending == Ending::TooHot)
        reasons.push_back(causeText(record.end.cause));
    if (endedInCrash(record))
        reasons.push_back(endingText(record));
    return {faultText(assessment, record), remedyText(assessment, record), joined(reasons, " ")};
}

Answer afterPass(const Assessment& assessment, const RunRecord& record) {
    const auto gaps = gapsText(assessment, record);
    if (!assessment.warnings.empty()) {
        std::vector<std::string> others{gaps};
        std::ranges::transform(assessment.warnings.begin() + 1, assessment.warnings.end(), std::back_inserter(others),
                               noticeText);
        return {gaps.empty() ? say("No errors found, with a warning") : say("Partial pass, with a warning"),
                noticeText(assessment.warnings.front()), joined(others, " ")};
    }
    if (!gaps.empty())
        return {say("Partial pass: no errors in what was tested"), gapRemedyText(assessment, record), gaps};
    const auto longer = longerTestName(record);
    const auto action = longer.empty() ? say("There is nothing to fix.")
                                       : say("There is nothing to fix. The {} test looks for rarer faults.", longer);
    return {record.start.device.sharesHostMemory() ? say("No errors found in the RAM that was tested")
                                                   : say("No errors found in this card's memory"),
            action, record.start.device.kind == DeviceKind::Cpu ? countsText(record) : beyondTestText(record)};
}

Answer afterTuning(const Assessment& assessment, const RunRecord& record) {
    const auto best = bestStepText(record);
    const auto counts = record.running() ? "" : countsText(record);
    const auto steps = judgeSteps(record);
    const bool wentBack =
        record.running() && isAtCleanClock(record) && std::ranges::any_of(steps, &JudgedStep::isTooHigh);
    if (assessment.tunedTooHigh) {
        const auto clock = record.tuning.latest.memoryMegahertz;
        return {!endedInCrash(record) ? say("The memory clock was too high")
                : clock               ? say("The card crashed at a memory clock of {}", readingText(clock, "MHz"))
                                      : say("The card crashed"),
                best.empty() ? say("Set a lower clock.")
                : wentBack   ? asSentence(best)
                             : say("Go back. {}.", best),
                joined({best.empty() ? "" : marginText(record),
                        record.running() ? asSentence(errorsText(record.errorCount())) : counts},
                       " ")};
    }
    if (!record.running() || wentBack)
        return {best, marginText(record), counts};
    return {best.empty() ? say("Measuring the first step") : best,
            !steps.empty() && steps.back().state != JudgedStep::Steady
                ? say("The last step lost bandwidth. Go back, or try one more to see if it was only a dip.")
                : say("Raise the memory clock in your own tool, such as Afterburner or LACT, and wait about 5 s at "
                      "each step.")};
}

std::string failureText(const RunRecord& record) {
    const auto time = formatDuration(record.secondsTested());
    if (record.current.test.empty() || record.end.cause.code == Cause::GpuMissing)
        return record.end.cause.code == Cause::GpuMissing ? say("A graphics card is missing")
                                                          : say("The card or its driver failed before the test began");
    if (record.end.ending == Ending::Hung)
        return say("The driver stopped answering {} into the test", time);
    return record.end.cause.code == Cause::DriverCrashed ? say("The driver crashed {} into the test", time)
                                                         : say("The card or its driver failed {} into the test", time);
}

Answer answerOf(const Assessment& assessment, const RunRecord& record) {
    const auto verdict = assessment.verdict;
    const bool tuning = record.start.plan.tunes() && record.stalledSeconds == 0 && !record.current.test.empty();
    const bool hasBest = tuning && assessment.advice == Advice::TestMore && !bestStepText(record).empty();
    if (assessment.tunedTooHigh || (verdict != Verdict::ErrorsFound && (hasBest || (tuning && record.running()))))
        return afterTuning(assessment, record);
    if (record.running() && verdict == Verdict::ErrorsFound) {
        const auto soFar = afterErrors(assessment, record);
        return {headlineOf(record), progressText(record),
                joined({asSentence(soFar.sentence), soFar.action, soFar.reason}, " ")};
    }
    if (record.running())
        return {headlineOf(record), progressText(record), warningsText(record)};
    const auto cause = joined({causeText(record.end.cause), endingText(record)}, " ");
    switch (verdict) {
    case Verdict::Pass:
        return afterPass(assessment, record);
    case Verdict::ErrorsFound:
        return afterErrors(assessment, record);
    case Verdict::CouldNotTest:
        if (record.end.ending != Ending::CouldNotStart)
            return {say("There is no result"),
                    say("Test the card again. If the computer goes down each time, the card or its power supply may be "
                        "at fault."),
                    cause};
        if (record.end.cause.code == Cause::BuildFailed || record.end.cause.code == Cause::OwnBug)
            return {say("VRAMscope does not work on this card"),
                    say("This is not the card's fault. Please send us a bug report."), cause};
        return {say("The card could not be tested"), causeText(record.end.cause)};
    case Verdict::Incomplete:
        if (record.end.ending == Ending::TooHot)
            return {say("The card got too hot to finish the test"),
                    say("Check its fans and airflow, let it cool, and test again."), cause};
        if (record.end.ending == Ending::TooLittleMemory)
            return {say("Too little of the card could be tested"),
                    record.has(Notice::SmallBar) ? say("Turn on Resizable BAR, and test again.")
                    : record.has(Notice::SmallPageFile)
                        ? say("Make Windows' page file larger, and test again.")
                        : say("Close other programs that use the card, and test again."),
                    cause};
        return {say("The test did not finish, so this is no pass"),
                assessment.advice == Advice::FixComputer ? say("Close other programs, and test again.")
                                                         : say("Let a test run to its end."),
                cause};
    default:
        return {failureText(record),
                say("Restart the computer, update the driver, reset any overclock, and test again."),
                joined({say("That alone does not show a faulty card."),
                        assessment.conditions.clocks == Conditions::Raised ? clocksText(assessment.conditions) : ""},
                       " ")};
    }
}

} // namespace

Tone toneOf(const RunRecord& record) {
    if (record.errorCount() > 0 || verdictOf(record) == Verdict::DeviceFailed)
        return Tone::Bad;
    if (record.running())
        return record.stalledSeconds > 0 ? Tone::Warning : Tone::Busy;
    if (verdictOf(record) != Verdict::Pass || hasWarnings(record))
        return Tone::Warning;
    return gapsOf(record).empty() ? Tone::Good : Tone::Partial;
}

VerdictText verdictText(const RunRecord& record) {
    const auto marked = [&](const std::string& text) { return record.simulated() ? say("SIMULATED: {}", text) : text; };
    const auto answer = answerOf(assess(record), record);
    return {marked(headlineOf(record)), marked(answer.sentence), answer.action, answer.reason, scopeOf(record)};
}

std::vector<std::string> evidenceOf(const RunRecord& record) {
    const auto assessment = assess(record);
    std::vector<std::string> paragraphs{scopeOf(record), gapsText(assessment, record)};
    for (const auto& finding : assessment.findings) {
        const auto text = findingText(finding, assessment, record);
        paragraphs.push_back(asSentence(text.title) + ' ' + text.evidence);
    }
    for (const auto& finding : assessment.masked)
        paragraphs.push_back(maskedText(finding, assessment));
    if (!record.followUp.fresh.empty())
        paragraphs.push_back(
            say("The follow-up provoked more errors. The findings count those too; the total does not."));
    paragraphs.push_back(clocksText(assessment.conditions));
    std::ranges::transform(record.notices, std::back_inserter(paragraphs), noticeLine);
    if (record.simulated())
        paragraphs.push_back(say("The fault is simulated, so this says nothing about the real card."));
    std::erase(paragraphs, "");
    return paragraphs;
}

std::string warningsText(const RunRecord& record) {
    std::vector<std::string> texts;
    for (const auto& notice : record.notices)
        if (notice.isFlagged() && notice.code != Notice::Simulated)
            texts.push_back(noticeText(notice));
    return joined(texts, " ");
}

std::string progressText(const RunRecord& record) {
    if (record.stalledSeconds > 0)
        return say("No answer from the driver for {:.0f} s", record.stalledSeconds);
    if (record.current.test.empty())
        return say("Preparing the device");
    if (record.followingUp)
        return say("Follow-up: trying the failing places again");
    if (!record.focus.empty()) {
        const auto& tick = record.focus.back();
        return say("Finding the bad chip: {} on the {} from offset {}", testName(tick.test),
                   formatBytes(tick.end - tick.begin), formatOffset(tick.begin));
    }
    const auto place = say("Iteration {}, {}", record.current.iteration, testName(record.current.test));
    if (const auto left = record.latest.secondsLeft)
        return *left < 90 ? say("{}, about {:.0f} s left", place, std::ceil(*left))
                          : say("{}, about {:.0f} min left", place, *left / 60);
    return say("{}, {} so far", place, formatDuration(record.seconds));
}

} // namespace vrs
