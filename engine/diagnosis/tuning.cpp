#include "diagnosis/judging.h"

#include "base/median.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>

namespace vrs {
namespace {

constexpr double settledSeconds = 1.5;
// A step's figure repeats within 0.3%, and a loss of 2% must be seen.
constexpr double leastShareWhenSteady = 0.988;
constexpr double leastShareOfCoreClock = 0.99;

bool coreHeldBack(const TuneStep& step, const TuneStep& reference) {
    // A core whose clock is unknown may have been held back by its power limit.
    if (!step.lowestCoreMegahertz || !reference.lowestCoreMegahertz)
        return true;
    return *step.lowestCoreMegahertz < leastShareOfCoreClock * *reference.lowestCoreMegahertz ||
           (step.throttled && !reference.throttled);
}

double perClock(const JudgedStep& judged) {
    return judged.bytesPerSecond / std::max(judged.step.memoryMegahertz.value_or(1), 1.0);
}

std::vector<JudgedStep> judgeSteps(const RunRecord& record) {
    std::vector<JudgedStep> steps;
    for (const auto& step : record.tuning.steps)
        if (step.seconds >= settledSeconds || step.errors > 0)
            steps.push_back({step, medianOf(step.speeds).value_or(0), steps.size() + 1});
    // The clock at which the card crashed is a step, however briefly it was set. So a new step is added if the crash
    // came too soon after a change for any work to be counted at it: the sensor shows another clock, or the user has
    // marked one.
    if (!record.tuning.steps.empty() && hasCrashed(record)) {
        const auto clock = record.tuning.latest.memoryMegahertz;
        if (steps.empty() || steps.back().step != record.tuning.steps.back() || record.tuning.marked ||
            !isSameClock(steps.back().step.memoryMegahertz, clock))
            steps.push_back({{clock}, 0, steps.size() + 1});
        steps.back().state = JudgedStep::Crashed;
    }

    // Without a sensor, each marked step is taken to have a higher clock than the one before.
    std::vector<JudgedStep*> rising;
    rising.reserve(steps.size());
    for (auto& step : steps)
        rising.push_back(&step);
    std::ranges::stable_sort(rising, {}, [](const JudgedStep* judged) { return judged->step.memoryMegahertz; });

    JudgedStep* reference = nullptr;
    for (auto* judged : rising) {
        if (reference != nullptr && perClock(*reference) > 0)
            judged->share = perClock(*judged) / perClock(*reference);
        if (judged->state == JudgedStep::Crashed)
            continue;
        if (judged->step.errors > 0) {
            judged->state = JudgedStep::Errors;
        } else if (judged->share < leastShareWhenSteady) {
            judged->state = coreHeldBack(judged->step, reference->step) ? JudgedStep::Throttled : JudgedStep::Retrying;
        } else {
            // The reference moves up, since a sound card too gains a little less than its clock does.
            reference = judged;
            for (auto* lower : rising)
                if (lower->state == JudgedStep::Retrying &&
                    lower->step.memoryMegahertz <= judged->step.memoryMegahertz &&
                    (judged->step.memoryMegahertz || lower < judged))
                    lower->state = JudgedStep::Dip;
        }
    }

    const auto firstBad = std::ranges::find_if(rising, [](const auto* j) { return j->isTooHigh(); });
    constexpr double none = std::numeric_limits<double>::infinity();
    const double badClock = firstBad != rising.end() ? (*firstBad)->step.memoryMegahertz.value_or(none) : none;
    JudgedStep* best = nullptr;
    for (auto* judged : std::span(rising.begin(), firstBad))
        if (judged->state == JudgedStep::Steady && judged->step.memoryMegahertz.value_or(0) < badClock &&
            (best == nullptr || judged->bytesPerSecond > best->bytesPerSecond))
            best = judged;
    if (best != nullptr)
        best->best = true;
    return steps;
}

std::optional<double> clockWithMargin(const Tuning& tuning) {
    constexpr double shareOfGainKept = 0.8;
    constexpr double roundMegahertz = 10;
    if (tuning.best() == nullptr || !tuning.best()->step.memoryMegahertz)
        return std::nullopt;
    const double clock = *tuning.best()->step.memoryMegahertz;
    double lowest = clock;
    for (const auto& judged : tuning.steps)
        lowest = std::min(lowest, judged.step.memoryMegahertz.value_or(clock));
    return lowest + roundMegahertz * std::floor(shareOfGainKept * (clock - lowest) / roundMegahertz);
}

bool isAtCleanClock(const Tuning& tuning, const RunRecord& record) {
    const auto now = record.tuning.latest.memoryMegahertz;
    const auto* best = tuning.best();
    return best != nullptr && (now ? now <= best->step.memoryMegahertz || isSameClock(now, best->step.memoryMegahertz)
                                   : !record.tuning.marked && tuning.steps.back().state == JudgedStep::Steady);
}

// The best step lies below all that failed, so with a best step, only raised ones did.
bool isTooHigh(const Tuning& tuning, const RunRecord& record, const Attribution& attribution) {
    const bool ofMemory = !attribution.has(Finding::RemappingFailed) &&
                          std::ranges::all_of(attribution.findings, [](const Finding& finding) {
                              return findingKinds.at(finding.code).part.value_or(Part::Memory) == Part::Memory;
                          });
    if (record.errorCount() == 0)
        return hasCrashed(record) && (tuning.best() != nullptr || isAtRaisedStep(record));
    // For a second, errors wait for the next reading of the clock, and belong to no step yet.
    const bool inStep = record.running() || std::ranges::count(tuning.steps, JudgedStep::Steady, &JudgedStep::state) <
                                                std::ssize(tuning.steps);
    return ofMemory && inStep && tuning.best() != nullptr;
}

Confirmation confirmationOf(const Tuning& tuning, const std::optional<LaterTest>& later) {
    if (!later || tuning.best() == nullptr)
        return Confirmation::Open;
    if (later->failed)
        return Confirmation::Withdrawn;
    const auto clock = later->memoryMegahertz;
    return clock && clock < tuning.clockWithMargin && !isSameClock(clock, tuning.clockWithMargin)
               ? Confirmation::AtLowerClock
               : Confirmation::Confirmed;
}

} // namespace

bool isAtRaisedStep(const RunRecord& record) {
    const auto& tuning = record.tuning;
    const auto now = tuning.latest.memoryMegahertz;
    return now ? std::ranges::any_of(tuning.steps,
                                     [&](const TuneStep& step) {
                                         return step.memoryMegahertz && step.memoryMegahertz < now &&
                                                !isSameClock(step.memoryMegahertz, now);
                                     })
               : tuning.steps.size() + (tuning.marked ? 1 : 0) > 1;
}

std::optional<LaterTest> asLaterTest(const RunRecord& record) {
    const auto outcome = assess(record).outcome();
    const bool passed = outcome == Outcome::Passed && record.secondsTested() >= findPreset("standard").durationSeconds;
    return passed || outcome == Outcome::Failed ? std::optional(LaterTest{!passed, workingMemoryMegahertz(record)})
                                                : std::nullopt;
}

Tuning judgeTuning(const RunRecord& record, const Attribution& attribution) {
    Tuning tuning{judgeSteps(record)};
    tuning.clockWithMargin = clockWithMargin(tuning);
    tuning.atCleanClock = isAtCleanClock(tuning, record);
    tuning.tooHigh = isTooHigh(tuning, record, attribution);
    tuning.confirmation = confirmationOf(tuning, record.later);
    const auto now = record.tuning.latest.memoryMegahertz;
    if (const auto first = tuning.steps.empty() ? std::nullopt : tuning.steps.front().step.memoryMegahertz;
        now && first && !isSameClock(now, first))
        tuning.megahertzAboveStart = std::max(*now - *first, 0.0);
    return tuning;
}

} // namespace vrs
