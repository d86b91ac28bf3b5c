#include "watch/speed_watch.h"

#include "watch/temperature.h"

#include <algorithm>

namespace vrs {
namespace {

constexpr double slowShare = 0.9;
constexpr double steadyShare = 0.98;
constexpr double sustainedSeconds = 15;
constexpr int sustainedTests = 4;

bool steady(std::optional<double> now, std::optional<double> before) {
    return !now || !before || *now >= *before * steadyShare;
}

} // namespace

std::optional<Notice> SpeedWatch::observe(const Event& event) {
    if (const auto* reading = std::get_if<SensorReading>(&event.data)) {
        latest_ = *reading;
        noteClocks();
    } else if (const auto* started = std::get_if<TestStarted>(&event.data)) {
        test_ = started->test;
        current_ = {};
        noteClocks();
    } else if (std::holds_alternative<Coverage>(event.data)) {
        best_.clear();
    } else if (std::holds_alternative<ErrorsFound>(event.data)) {
        current_.excused = true;
    } else if (const auto* done = std::get_if<WorkDone>(&event.data)) {
        current_.work += done->work;
        if (done->finished)
            return onTestFinished();
    }
    return std::nullopt;
}

void SpeedWatch::noteClocks() {
    const auto keepLowest = [](std::optional<double>& lowest, std::optional<double> now) {
        if (now)
            lowest = std::min(*now, lowest.value_or(*now));
    };
    keepLowest(current_.memoryMegahertz, latest_.memoryMegahertz);
    keepLowest(current_.coreMegahertz, latest_.coreMegahertz);
    // Many drivers do not say when they throttle.
    const bool mayThrottle = !latest_.heatThrottled && runsHot(latest_);
    current_.excused = current_.excused || latest_.throttled() || mayThrottle;
}

std::optional<Notice> SpeedWatch::onTestFinished() {
    // Without a memory clock there is no telling that it was steady.
    if (!current_.memoryMegahertz || current_.work.bytesMoved == 0)
        return std::nullopt;
    auto& best = best_[test_];
    if (current_.work.bytesPerSecond() > best.work.bytesPerSecond())
        best = current_;
    const double share = current_.work.bytesPerSecond() / best.work.bytesPerSecond();
    const bool unexplained = !current_.excused && steady(current_.memoryMegahertz, best.memoryMegahertz) &&
                             steady(current_.coreMegahertz, best.coreMegahertz);
    const bool slow = share < slowShare && unexplained;
    slowSeconds_ = slow ? slowSeconds_ + current_.work.seconds : 0;
    slowTests_ = slow ? slowTests_ + 1 : 0;
    if (warnedOfRetries_ || slowSeconds_ < sustainedSeconds || slowTests_ < sustainedTests)
        return std::nullopt;
    warnedOfRetries_ = true;
    return Notice{Notice::LinkRetries,
                  {{"lost_share", 1 - share}, {"seconds", slowSeconds_}, {"heat_unknown", !latest_.memoryCelsius}}};
}

} // namespace vrs
