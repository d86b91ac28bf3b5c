#include "record/tune_steps.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace vrs {
namespace {

constexpr std::size_t mostSteps = 500;
constexpr std::size_t mostSpeeds = 60;

} // namespace

// Sensors round differently from one reading to the next.
bool isSameClock(std::optional<double> a, std::optional<double> b) {
    return a && b ? std::abs(*a - *b) < 3 : a == b;
}

TuneStep& TuneSteps::stepAt(std::optional<double> megahertz) {
    if (std::exchange(marked, false) || steps.empty() || !isSameClock(steps.back().memoryMegahertz, megahertz))
        steps.push_back({.memoryMegahertz = megahertz, .label = std::exchange(label, {})});
    if (steps.size() > mostSteps)
        steps.erase(steps.begin());
    return steps.back();
}

void TuneSteps::settle() {
    const auto work = std::exchange(waiting, {});
    if (work.bytesMoved == 0 && waitingErrors == 0)
        return;
    auto& step = stepAt(latest.memoryMegahertz);
    step.errors += std::exchange(waitingErrors, 0);
    step.seconds += work.seconds;
    if (work.bytesMoved > 0)
        step.speeds.push_back(work.bytesPerSecond());
    if (step.speeds.size() > mostSpeeds)
        step.speeds.erase(step.speeds.begin());
    step.celsius = std::max({step.celsius, latest.coreCelsius, latest.memoryCelsius});
    if (latest.coreMegahertz)
        step.lowestCoreMegahertz =
            std::min(*latest.coreMegahertz, step.lowestCoreMegahertz.value_or(*latest.coreMegahertz));
    step.throttled = step.throttled || latest.throttled();
}

void TuneSteps::add(const Work& work) {
    waiting += work;
    if (!latest.memoryMegahertz && waiting.seconds >= 1)
        settle();
}

void TuneSteps::addErrors(std::uint64_t count) {
    // What was written wrongly at the higher clock is read only now.
    (justLowered && !steps.empty() ? steps.back().errors : waitingErrors) += count;
}

void TuneSteps::add(const SensorReading& reading) {
    if (isSameClock(latest.memoryMegahertz, reading.memoryMegahertz)) {
        if (reading.memoryMegahertz)
            settle();
    } else {
        // Errors around a change belong to the higher of the two clocks, and the work to neither.
        waiting = {};
        if (latest.memoryMegahertz > reading.memoryMegahertz)
            settle();
    }
    justLowered = reading.memoryMegahertz && latest.memoryMegahertz > reading.memoryMegahertz &&
                  !isSameClock(latest.memoryMegahertz, reading.memoryMegahertz) && !steps.empty() &&
                  isSameClock(steps.back().memoryMegahertz, latest.memoryMegahertz);
    latest = reading;
}

void TuneSteps::mark(std::string name) {
    waiting = {};
    settle();
    marked = true;
    label = std::move(name);
}

} // namespace vrs
