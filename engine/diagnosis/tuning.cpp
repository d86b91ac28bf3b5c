#include "diagnosis/tuning.h"

#include "base/median.h"
#include "diagnosis/verdict.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>

namespace vrs {
namespace {

constexpr double settledSeconds = 1.5;
// A step's figure repeats within 0.3%, and a loss of 2% must be seen.
constexpr double leastShareWhenSteady = 0.988;

bool coreHeldBack(const TuneStep& step, const TuneStep& reference) {
    // A core whose clock is unknown may have been held back by its power limit.
    if (!step.lowestCoreMegahertz || !reference.lowestCoreMegahertz)
        return true;
    return *step.lowestCoreMegahertz < 0.99 * *reference.lowestCoreMegahertz ||
           (step.throttled && !reference.throttled);
}

double perClock(const JudgedStep& judged) {
    return judged.bytesPerSecond / std::max(judged.step.memoryMegahertz.value_or(1), 1.0);
}

} // namespace

std::vector<JudgedStep> judgeSteps(const RunRecord& record) {
    std::vector<JudgedStep> steps;
    for (const auto& step : record.tuning.steps)
        if (step.seconds >= settledSeconds || step.errors > 0)
            steps.push_back({step, medianOf(step.speeds).value_or(0), steps.size() + 1});
    // However briefly it lasted. Without a sensor, a mark with no step after it is a higher clock too.
    if (!record.tuning.steps.empty() && endedInCrash(record)) {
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

std::optional<double> clockWithMargin(const std::vector<JudgedStep>& steps) {
    const auto best = std::ranges::find(steps, true, &JudgedStep::best);
    if (best == steps.end() || !best->step.memoryMegahertz)
        return std::nullopt;
    const double clock = *best->step.memoryMegahertz;
    double lowest = clock;
    for (const auto& judged : steps)
        lowest = std::min(lowest, judged.step.memoryMegahertz.value_or(clock));
    return lowest + 10 * std::floor(0.8 * (clock - lowest) / 10);
}

bool isAtCleanClock(const RunRecord& record) {
    const auto steps = judgeSteps(record);
    const auto best = std::ranges::find(steps, true, &JudgedStep::best);
    const auto now = record.tuning.latest.memoryMegahertz;
    return best != steps.end() && !steps.back().isTooHigh() &&
           (now ? now <= best->step.memoryMegahertz || isSameClock(now, best->step.memoryMegahertz)
                : !record.tuning.marked && steps.back().state == JudgedStep::Steady);
}

double megahertzAboveStart(const RunRecord& record) {
    const auto steps = judgeSteps(record);
    const auto now = record.tuning.latest.memoryMegahertz;
    const auto first = steps.empty() ? std::nullopt : steps.front().step.memoryMegahertz;
    return now && first && !isSameClock(now, first) ? std::max(*now - *first, 0.0) : 0;
}

const char* stateId(const JudgedStep& judged) {
    constexpr std::array ids{"steady", "errors", "retrying", "dip", "throttled", "crashed"};
    return ids.at(judged.state);
}

} // namespace vrs
