#include "run/watchdog.h"

#include <algorithm>
#include <cmath>

namespace vrs {
namespace {

// A launch takes milliseconds, and Windows resets a card after 2 s.
constexpr double stallShownSeconds = 3;
// Someone who has pressed Stop should not have to wait for the whole timeout.
constexpr double silenceAfterStopSeconds = 5;
constexpr double silentStartSeconds = 10;
// Compilers such as Rusticl's need minutes on a busy computer.
constexpr double buildTimeouts = 10;
constexpr double leastBuildSeconds = 30;
// A longer gap between two looks is a suspend, in which the driver had no chance either.
constexpr double longestGapSeconds = 0.25;

} // namespace

void Watchdog::beat(Stage stage) {
    stage_ = stage;
    silentSeconds_ = 0;
}

std::optional<RunEnded> Watchdog::wait(double seconds, bool stopRequested) {
    silentSeconds_ += std::min(seconds, longestGapSeconds);
    totalSeconds_ += seconds;
    if (deadlineSeconds_ > 0 && totalSeconds_ >= deadlineSeconds_)
        return stage_ != Stage::Building && silentSeconds_ >= silentStartSeconds
                   ? RunEnded{Ending::Hung, {Cause::NoProgress, {{"seconds", std::floor(silentSeconds_)}}}}
                   : RunEnded{Ending::Stopped, {Cause::DeadlinePassed}};
    const bool compiling = stage_ == Stage::Building || stage_ == Stage::FirstLaunch;
    double limit = compiling ? std::max(buildTimeouts * timeoutSeconds_, leastBuildSeconds) : timeoutSeconds_;
    if (stopRequested && stage_ != Stage::Testing && (stage_ == Stage::Building || silentSeconds_ < silentStartSeconds))
        return RunEnded{Ending::Stopped};
    if (stopRequested)
        limit = std::min(limit, silenceAfterStopSeconds);
    if (silentSeconds_ < limit)
        return std::nullopt;
    const Values values{{"seconds", std::floor(silentSeconds_)}};
    return stage_ == Stage::Building ? RunEnded{Ending::CouldNotStart, {Cause::BuildTooSlow, values}}
                                     : RunEnded{Ending::Hung, {Cause::NoProgress, values}};
}

double Watchdog::stallSeconds() const {
    const bool stalled = silentSeconds_ >= (stage_ == Stage::Testing ? stallShownSeconds : silentStartSeconds);
    return stalled && stage_ != Stage::Building ? std::floor(silentSeconds_) : 0;
}

} // namespace vrs
