#include "report/verdict_text.h"

#include "base/text.h"
#include "memtests/catalogue.h"
#include "report/wording.h"

#include <cmath>

namespace vrs {
namespace {

std::string headlineOf(const RunRecord& record) {
    if (record.running() && record.stalledSeconds > 0 && record.errorCount() == 0)
        return say("The driver is not answering");
    if (record.running() && record.current.test.empty())
        return say("Preparing");
    if (record.running())
        return record.errorCount() > 0 ? say("Testing: errors found") : say("Testing: no errors so far");
    if (record.end.ending == Ending::Missing)
        return record.start.version.empty() ? say("Missing: no result")
                                            : say("No result: the journal cannot be trusted");
    switch (verdictOf(record)) {
    case Verdict::Pass:
        return hasWarnings(record) ? say("No errors found, with a warning") : say("No errors found");
    case Verdict::ErrorsFound:
        return say("Errors found");
    case Verdict::CouldNotTest:
        return say("Could not test");
    case Verdict::Incomplete:
        return say("Incomplete");
    default:
        return say("Device or driver failed");
    }
}

std::string endingText(const RunRecord& record) {
    const auto place = record.examining        ? say("during the follow-up")
                       : !record.focus.empty() ? say("during Focus")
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
    if (record.errors.words > 0)
        parts.push_back(say("Wrong words: {}. Wrong bits: {}.", formatCount(record.errors.words),
                            formatCount(record.errors.bits())));
    if (record.eccUncorrected > 0)
        parts.push_back(say("Errors that ECC could not correct: {}.", formatCount(record.eccUncorrected)));
    if (record.work.bytesChecked > 0 && !record.running()) {
        const auto memory = record.start.device.sharesHostMemory()
                                ? say("{} of system RAM", formatBytes(record.coverage.bytesTested))
                                : say("{} of the card's {}", formatBytes(record.coverage.bytesTested),
                                      formatBytes(record.start.device.memoryBytes));
        parts.push_back(say("Tested {} for {}; whole iterations: {}.", memory, formatDuration(record.seconds),
                            formatCount(record.iterationsDone)));
    }
    return joined(parts, " ");
}

std::string nextStepOf(const RunRecord& record) {
    if (record.simulated())
        return say("The fault is simulated. This run says nothing about the real card.");
    if (record.running())
        return {};
    switch (verdictOf(record)) {
    case Verdict::Pass:
        if (record.start.device.kind == DeviceKind::Cpu)
            return say("To test a graphics card, install its driver and select it.");
        if (hasWarnings(record))
            return say("Read the warning before you rely on this result.");
        return record.seconds < 300 ? say("Faults that come with heat need five minutes or more: run Standard next.")
                                    : say("If you still suspect the card, run Thorough: rare faults take hours.");
    case Verdict::ErrorsFound:
        if (record.start.device.sharesHostMemory())
            return say("The errors are in system RAM. Reset any memory overclock and test again.");
        return say("Save the report. If the card is overclocked, reset it and test again.");
    case Verdict::CouldNotTest:
        return say("This says nothing about the card. Put the cause right and start again.");
    case Verdict::Incomplete:
        if (record.end.ending == Ending::TooHot)
            return say("Check the card's fans and airflow, let it cool, and test again.");
        return record.end.ending == Ending::TooLittleMemory
                   ? say("Close other programs that use the card, and test again.")
                   : say("This is not a pass. Let a run finish to get a verdict.");
    default:
        return say("This is neither a pass nor proof of bad memory. Restart the computer, reset any overclock, "
                   "update the driver and test again. If it recurs, suspect the card or its power supply.");
    }
}

} // namespace

VerdictText verdictText(const RunRecord& record) {
    return {.headline = record.simulated() ? say("SIMULATED: {}", headlineOf(record)) : headlineOf(record),
            .scope = joined({countsText(record), endingText(record), causeText(record.end.cause)}, " "),
            .nextStep = nextStepOf(record)};
}

std::string progressText(const RunRecord& record) {
    if (record.stalledSeconds > 0)
        return say("No answer from the driver for {:.0f} s", record.stalledSeconds);
    if (record.current.test.empty())
        return say("Preparing the device");
    if (record.examining)
        return say("Follow-up: trying the failing places again");
    if (!record.focus.empty()) {
        const auto& tick = record.focus.back();
        return say("Focus: {} on the {} from offset {}", testName(tick.test), formatBytes(tick.end - tick.begin),
                   formatOffset(tick.begin));
    }
    const auto place = say("Iteration {}, {}", record.current.iteration, testName(record.current.test));
    if (const auto left = record.latest.secondsLeft)
        return *left < 90 ? say("{}, about {:.0f} s left", place, std::ceil(*left))
                          : say("{}, about {:.0f} min left", place, *left / 60);
    return say("{}, {} so far", place, formatDuration(record.seconds));
}

} // namespace vrs
