#include "diagnosis/judging.h"

#include "preparation/sizing.h"
#include "watch/speed_watch.h"

#include <iterator>
#include <regex>

namespace vrs {
namespace {

// What points at the card comes before what points at the computer, and that before what needs another test.
std::vector<Notice> warningsAmong(const std::vector<Notice>& notices) {
    constexpr std::array gravity{Advice::Replace, Advice::CheckCooling, Advice::CheckPower, Advice::Reseat,
                                 Advice::FixComputer};
    std::vector<Notice> warnings;
    std::ranges::copy_if(notices, std::back_inserter(warnings),
                         [](const Notice& n) { return n.kind().severity == Severity::Warning; });
    std::ranges::stable_sort(warnings, {},
                             [&](const Notice& n) { return std::ranges::find(gravity, n.kind().advice); });
    return warnings;
}

// A slice of a card, as MIG or a virtual machine gives, has only a part of its bus.
bool isSliceOfCard(const DeviceInfo& device) {
    static const std::regex slice(R"(MIG|GRID|-\d+[ABCQ]$)");
    return std::regex_search(device.name, slice);
}

// Small sizes, errors and the simulator all cost speed.
std::optional<Speed> speedOf(const RunRecord& record) {
    // GeForces reach 75 to 80% of their peak, and ECC takes up to a fifth of that on some cards.
    constexpr double mostShareWhenSlow = 0.5;
    const double bytesPerSecond = record.running() ? recentBandwidth(record) : sustainedBandwidth(record);
    if (!(record.card.peakBytesPerSecond > 0) || bytesPerSecond <= 0 ||
        record.coverage.bytesTested < bytesPastCache() || record.simulated() || record.errorCount() > 0 ||
        isSliceOfCard(record.start.device))
        return std::nullopt;
    // Other tests are slower by their nature.
    const bool isTimed = std::ranges::any_of(
        record.rows, [](const TestRow& row) { return row.test == "hashed" && row.work.bytesMoved > 0; });
    const auto clock = record.running() ? record.sensors.memoryMegahertz : workingMemoryMegahertz(record);
    const double share = bytesPerSecond / peakAt(clock, record.card);
    return Speed{share, share >= leastNormalShareOfPeak, share < mostShareWhenSlow && isTimed};
}

// A run that proves nothing about the card must not vouch for a part of it, nor one at a crawl for its full speed.
void vouchForParts(Assessment& assessment, const RunRecord& record, bool hasGaps) {
    const auto vouch = [&](Part part, PartState proved) {
        const bool weakly =
            part == Part::Memory
                ? hasGaps || assessment.has(Notice::AllSlow) || assessment.has(Notice::ClockFell) ||
                      assessment.has(Notice::LowBandwidth)
                : part != Part::Link && (assessment.has(Notice::CorePinned) || assessment.has(Notice::TestUnproved));
        auto& state = assessment.parts.at(static_cast<std::size_t>(part));
        state = std::max(state, weakly ? std::min(proved, PartState::PartlyTested) : proved);
    };
    if (assessment.crash && !record.has(Notice::Damaged)) {
        for (const auto part : {Part::Memory, Part::Link, Part::Cache, Part::Core})
            vouch(part, provedBeforeCrash(part, *assessment.crash, record));
    } else if (record.iterationsDone > 0 &&
               (record.end.ending == Ending::Completed || assessment.verdict == Verdict::ErrorsFound)) {
        for (const auto& row : record.totalsByTest())
            if (const auto* test = testWithId(row.test); test != nullptr && !row.unsupported)
                vouch(test->part, PartState::Sound);
    }
}

Tone toneOf(const Assessment& assessment, const RunRecord& record) {
    if (record.isForeign())
        return Tone::Neutral;
    // Finding the clock that is too high is what Tune is for.
    if (assessment.action == Action::GoBack && record.running())
        return Tone::Warning;
    if (const auto confirmation = assessment.tuning.confirmation; assessment.advisesClock())
        return confirmation == Confirmation::Withdrawn   ? Tone::Bad
               : confirmation == Confirmation::Confirmed ? Tone::Good
                                                         : Tone::Partial;
    if (assessment.verdict == Verdict::ErrorsFound || assessment.verdict == Verdict::DeviceFailed)
        return Tone::Bad;
    if (record.running())
        return record.stalledSeconds > 0 ? Tone::Warning : Tone::Busy;
    if (assessment.verdict != Verdict::Pass || !assessment.warnings.empty())
        return Tone::Warning;
    return assessment.gaps.empty() && !assessment.retestIs(Retest::Unproven) ? Tone::Good : Tone::Partial;
}

// A temperature that a sound card may run at is too high for one that fails at it.
bool blamesMeasuredHeat(const Assessment& assessment) {
    return (assessment.advice == Advice::CheckCooling || assessment.action == Action::ResetAndCool ||
            assessment.action == Action::ServiceCooler) &&
           (assessment.conditions.hot == true || (assessment.crash && assessment.crash->atHeatLimit));
}

// The findings say how the memory failed above its best clock, which is no fault of the memory.
void blameClockAlone(Assessment& assessment) {
    std::ranges::move(assessment.findings, std::back_inserter(assessment.masked));
    assessment.findings = {{Finding::ClockTooHigh}};
    assessment.parts = {};
}

} // namespace

Assessment assess(const RunRecord& record) {
    const Evidence evidence(record);
    Assessment assessment{attribute(applyRules(evidence), evidence), verdictOf(record)};
    assessment.rereads = evidence.rereads;
    assessment.speed = speedOf(record);
    assessment.notices = withSigns(record, assessment.speed);
    assessment.warnings = warningsAmong(assessment.notices);
    assessment.cooling = coolingOf(assessment, record);
    assessment.conditions = conditionsOf(assessment, record);
    assessment.wentDown = hasCrashed(record) || record.end.ending == Ending::Interrupted;
    assessment.crash = crashOf(assessment, record);
    assessment.loads = loadsOf(assessment, record);
    const auto gaps = gapsOf(record);
    if (assessment.verdict == Verdict::Pass)
        assessment.gaps = gaps;
    assessment.fellShort = std::ranges::any_of(assessment.gaps, [&](Gap gap) {
        return gap == Gap::LowClock ||
               (record.start.plan.size.wantsAll() && gap != Gap::NoMemoryTest && gap != Gap::Tuning);
    });
    assessment.marks = judgeMarks(record);
    assessment.tuning = judgeTuning(record, assessment);
    if (assessment.tuning.tooHigh && assessment.verdict == Verdict::ErrorsFound)
        blameClockAlone(assessment);
    if (assessment.crash && assessment.crash->repeats)
        assessment.findings.push_back({Finding::RepeatedCrash, {}, true});
    vouchForParts(assessment, record, !gaps.empty());
    assessment.retest = judgeRetest(assessment, record);

    assessment.action = chooseAction(assessment, record);
    assessment.advice = adviceOf(assessment.action, assessment);
    if (assessment.action == Action::RuleOutSystemRam)
        assessment.parts.at(static_cast<std::size_t>(Part::Memory)) = PartState::Suspect;
    if (blamesMeasuredHeat(assessment))
        assessment.cooling = Cooling::TooHot;
    assessment.tone = toneOf(assessment, record);
    assessment.nodeAction = nodeActionOf(record);
    constexpr std::array gravityByExitCode{0, 4, 2, 1, 3};
    assessment.trouble = {gravityByExitCode.at(static_cast<std::size_t>(assessment.verdict)),
                          record.errorCount(),
                          assessment.nodeAction,
                          assessment.warnings.size(),
                          assessment.fellShort,
                          !assessment.gaps.empty()};
    return assessment;
}

Outcome Assessment::outcome() const {
    if (verdict != Verdict::Pass)
        return verdict == Verdict::ErrorsFound || verdict == Verdict::DeviceFailed ? Outcome::Failed
                                                                                   : Outcome::NoResult;
    return !gaps.empty() ? Outcome::Partial : !warnings.empty() ? Outcome::Warned : Outcome::Passed;
}

int Assessment::exitCode(bool strict) const {
    constexpr int passWithWarning = 5;
    const bool isDoubtful = nodeAction == NodeAction::Drain || (strict && (!warnings.empty() || fellShort));
    return verdict == Verdict::Pass && isDoubtful ? passWithWarning : static_cast<int>(verdict);
}

bool Assessment::asksForRetest() const {
    return advice == Advice::LowerClock || advice == Advice::CheckCooling || advice == Advice::Reseat ||
           advice == Advice::CheckPower || action == Action::TryAnotherSlot || action == Action::RuleOutSystemRam;
}

// Neither a simulation nor a job with several slices could ever pass, and neither says anything of the card.
bool stopsJob(const RunRecord& record, bool strict) {
    const auto assessment = assess(record);
    const bool canPass = !record.simulated() && record.end.cause.code != Cause::SeveralSlices;
    return assessment.nodeAction != NodeAction::Keep || (strict && canPass && assessment.exitCode(strict) != 0);
}

const RunRecord& worstRun(const std::vector<RunRecord>& records) {
    return *std::ranges::max_element(records, {}, [](const RunRecord& record) { return assess(record).trouble; });
}

} // namespace vrs
