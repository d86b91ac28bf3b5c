#include "diagnosis/health.h"

#include "base/text.h"

#include <algorithm>
#include <utility>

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

std::optional<Notice> HealthWatch::observe(const Event& event) {
    if (const auto* reading = std::get_if<SensorReading>(&event.data))
        return onReading(*reading);
    if (const auto* started = std::get_if<TestStarted>(&event.data)) {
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

void HealthWatch::noteClocks() {
    const auto keepLowest = [](std::optional<double>& lowest, std::optional<double> now) {
        if (now)
            lowest = std::min(*now, lowest.value_or(*now));
    };
    keepLowest(current_.memoryMegahertz, latest_.memoryMegahertz);
    keepLowest(current_.coreMegahertz, latest_.coreMegahertz);
    current_.excused = current_.excused || latest_.throttled();
}

std::optional<Notice> HealthWatch::onReading(const SensorReading& reading) {
    latest_ = reading;
    noteClocks();
    if (!firstCorrected_)
        firstCorrected_ = reading.eccCorrected;
    if (reading.remappingFailed && !std::exchange(warnedOfRemapping_, true))
        return Notice{"remapping_failed", say("The card reports a bad row of memory that it could not replace.")};
    if (!reading.eccCorrected || *reading.eccCorrected <= *firstCorrected_ + reportedCorrected_)
        return std::nullopt;
    reportedCorrected_ = *reading.eccCorrected - *firstCorrected_;
    return Notice{"ecc_corrected", say("The card's ECC corrected errors during this run: {}. The data was right, but "
                                       "the memory is making errors that may grow.",
                                       formatCount(reportedCorrected_))};
}

std::optional<Notice> HealthWatch::onTestFinished() {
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
    return Notice{"link_retries",
                  say("Bandwidth fell by {:.0f}% for {} while the clocks held steady. Unless another program was using "
                      "the card, its memory link is retrying transfers: lower the memory clock.",
                      (1 - share) * 100, formatDuration(slowSeconds_))};
}

std::optional<std::string> overheating(const SensorReading& reading, double limitCelsius) {
    if (reading.coreCelsius >= limitCelsius)
        return say("The core reached {:.0f} °C; the limit is {:.0f} °C.", *reading.coreCelsius, limitCelsius);
    if (const double limit = limitCelsius + memoryHeadroomCelsius; reading.memoryCelsius >= limit)
        return say("The memory reached {:.0f} °C; its limit is {:.0f} °C.", *reading.memoryCelsius, limit);
    return std::nullopt;
}

} // namespace vrs
