#include "wording/retest_text.h"

#include "base/text.h"
#include "wording/facts.h"

namespace vrs {
namespace {

std::string changeText(Retest::Change change, const Setup& before, const Setup& after) {
    switch (change) {
    case Retest::MemoryClockLowered:
    case Retest::MemoryClockRaised:
        return before.memoryMegahertz && after.memoryMegahertz
                   ? say("The memory clock went from {:.0f} to {:.0f} MHz.", *before.memoryMegahertz,
                         *after.memoryMegahertz)
                   : say("The memory's overclock went from {:.0f} to {:.0f} MHz.", before.memoryOverclockMegahertz,
                         after.memoryOverclockMegahertz);
    case Retest::CoreClockLowered:
        return say("The core's overclock went from {:.0f} to {:.0f} MHz.", before.coreOverclockMegahertz,
                   after.coreOverclockMegahertz);
    case Retest::Cooler:
    case Retest::Hotter:
        return say("The highest temperature went from {:.0f} to {:.0f} °C.", before.celsius.value_or(0),
                   after.celsius.value_or(0));
    case Retest::Driver:
        return say("The driver went from {} to {}.", before.driver, after.driver);
    case Retest::Slot:
        return say("The GPU is in another slot.");
    }
    return {};
}

std::string weaknessText(const Retest& retest, const RunRecord& record) {
    switch (retest.weakness) {
    case Retest::Weakness::SameOverclock:
        return say("The overclock is at least as high as when it failed.");
    case Retest::Weakness::Smaller:
        return say("This test covered only {}, and the one that failed {}.", formatBytes(record.coverage.bytesTested),
                   formatBytes(record.earlier->bytesTested));
    case Retest::Weakness::NoMemoryTest:
        return say("This was no full test of the memory.");
    case Retest::Weakness::TestLeftOut:
        return say("This test left out {}, which the errors call for.", testName(retest.test));
    case Retest::Weakness::Shorter:
        return say("This test took {}, and the one that failed {}.", formatDuration(record.work.seconds),
                   formatDuration(record.earlier->work.seconds));
    case Retest::Weakness::Cooler:
        return say("The GPU stayed cooler than when it failed.");
    default:
        // The run's own words say it.
        return {};
    }
}

std::string cureText(const Retest& retest, const EarlierRun& earlier) {
    const auto& changes = retest.changes;
    if ((changes.contains(Retest::MemoryClockLowered) && earlier.setup.memoryOverclockMegahertz > 0) ||
        changes.contains(Retest::CoreClockLowered))
        return say("The overclock was the cause");
    if (changes.contains(Retest::MemoryClockLowered))
        return say("A lower memory clock cured it");
    if (changes.contains(Retest::Cooler))
        return say("Better cooling cured it");
    return earlier.verdict == verdictId(Verdict::ErrorsFound) ? say("The errors are gone")
                                                              : say("It did not fail again");
}

} // namespace

std::string retestAnswer(const std::string& usual, const Assessment& assessment, const RunRecord& record) {
    switch (assessment.retest->outcome) {
    case Retest::Cured:
        return cureText(*assessment.retest, *record.earlier);
    case Retest::Unproven:
        return assessment.verdict == Verdict::Pass ? say("No errors this time, but a cure is not proved") : usual;
    case Retest::StillFailing:
        return assessment.has(Finding::SingleEvent) ? say("The GPU has made an error again")
                                                    : say("Still failing. {}", usual);
    case Retest::Worse:
        return say("Worse than before. {}", usual);
    default:
        return usual;
    }
}

std::string retestReason(const Assessment& assessment, const RunRecord& record) {
    const auto& retest = *assessment.retest;
    std::vector<std::string> texts{weaknessText(retest, record)};
    if (retest.outcome == Retest::StillClean)
        texts.push_back(say("It passed before too."));
    for (const auto change : retest.changes)
        texts.push_back(changeText(change, record.earlier->setup, retest.setup));
    if (retest.changes.empty() && (retest.outcome == Retest::StillFailing || retest.outcome == Retest::Worse))
        texts.push_back(say("No change shows between the two runs."));
    if (retest.outcome == Retest::Cured && assessment.action != Action::KeepTheCure && !retest.changes.empty())
        texts.push_back(keepCureText(retest));
    return joined(texts, " ");
}

std::string keepCureText(const Retest& retest) {
    return retest.changes.contains(Retest::MemoryClockLowered) && retest.setup.memoryMegahertz
               ? say("Keep the memory clock at {:.0f} MHz.", *retest.setup.memoryMegahertz)
               : say("Keep everything as it is now.");
}

} // namespace vrs
