#include "watch/speed_watch.h"

#include "memtests/catalogue.h"
#include "watch/temperature.h"

#include <algorithm>

namespace vrs {
namespace {

constexpr double slowShare = 0.9;
constexpr double steadyShare = 0.98;
constexpr double sustainedSeconds = 15;
constexpr int sustainedTests = 4;
constexpr double sharedSeconds = 2;

bool steady(std::optional<double> now, std::optional<double> before) {
    return now && before && *now >= *before * steadyShare;
}

} // namespace

std::optional<Notice> SpeedWatch::observe(const Event& event) {
    if (const auto* start = std::get_if<RunStarted>(&event.data)) {
        judges_ = !start->device.sharesHostMemory() && start->plan.simulate.empty();
    } else if (const auto* card = std::get_if<CardFacts>(&event.data)) {
        card_ = *card;
    } else if (const auto* reading = std::get_if<SensorReading>(&event.data)) {
        latest_ = *reading;
        noteClocks();
    } else if (const auto* started = std::get_if<TestStarted>(&event.data)) {
        test_ = started->test;
        current_ = {};
        noteClocks();
    } else if (const auto* coverage = std::get_if<Coverage>(&event.data)) {
        bytesTested_ = coverage->bytesTested;
        best_.clear();
    } else if (std::holds_alternative<ErrorsFound>(event.data)) {
        current_.excused = true;
    } else if (const auto* notice = std::get_if<Notice>(&event.data)) {
        judges_ = judges_ && notice->code != Notice::CountersSpoilt;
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
    if (latest_.otherProgram)
        current_.otherProgram = latest_.otherProgram;
}

std::optional<Notice> SpeedWatch::onTestFinished() {
    if (!judges_ || warned_ || current_.work.bytesMoved == 0)
        return std::nullopt;
    auto& best = best_[test_];
    if (current_.work.bytesPerSecond() > best.work.bytesPerSecond())
        best = current_;
    const double share = current_.work.bytesPerSecond() / best.work.bytesPerSecond();
    const bool clocksSteady =
        steady(current_.memoryMegahertz, best.memoryMegahertz) && steady(current_.coreMegahertz, best.coreMegahertz);
    const bool slow = share < slowShare && clocksSteady && !current_.excused && !current_.otherProgram;
    slowSeconds_ = slow ? slowSeconds_ + current_.work.seconds : 0;
    slowTests_ = slow ? slowTests_ + 1 : 0;
    if (current_.otherProgram)
        return judgeSharing(share, clocksSteady);
    warned_ = slowSeconds_ >= sustainedSeconds && slowTests_ >= sustainedTests;
    if (!warned_)
        return std::nullopt;
    return Notice{Notice::BusRetries,
                  {{"lost_share", 1 - share}, {"seconds", slowSeconds_}, {"heat_unknown", !latest_.memoryCelsius}}};
}

// A program that was there from the start shows only against the peak of the bus.
std::optional<Notice> SpeedWatch::judgeSharing(double share, bool clocksSteady) {
    const auto* test = testWithId(test_);
    const bool belowPeak =
        test != nullptr && test->tempo == Tempo::Steady && bytesTested_ >= GiB &&
        current_.work.bytesPerSecond() < leastNormalShareOfPeak * peakAt(current_.memoryMegahertz, card_);
    if (belowPeak || share < (clocksSteady ? slowShare : leastNormalShareOfPeak))
        sharedSeconds_ += current_.work.seconds - current_.work.idleSeconds;
    warned_ = sharedSeconds_ >= sharedSeconds;
    if (!warned_)
        return std::nullopt;
    return Notice{Notice::OtherProgram, {{"name", current_.otherProgram.value_or("")}}};
}

double peakAt(std::optional<double> megahertz, const CardFacts& card) {
    const auto most = card.maxMemoryMegahertz.value_or(0);
    return card.peakBytesPerSecond.value_or(0) * (megahertz > 0 && most > 0 ? megahertz.value_or(0) / most : 1);
}

} // namespace vrs
