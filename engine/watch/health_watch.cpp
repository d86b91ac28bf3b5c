#include "watch/health_watch.h"

#include <algorithm>

namespace vrs {
namespace {

// NVIDIA's cards have this many spare rows in a bank, so from here on the next remapping may fail.
constexpr std::uint64_t manyRemappedRows = 8;
constexpr double memoryMarginCelsius = 5;
// The rating of GDDR6X, for a card that does not give its own.
constexpr double assumedMemoryLimitCelsius = 110;

// As NVIDIA's DCGM allows.
double replaysAllowedInAMinute(std::uint64_t generation, std::uint64_t lanes) {
    return static_cast<double>(lanes) * (generation >= 5 ? 2 : generation == 4 ? 1 : 0.5);
}

} // namespace

std::vector<Notice> HealthWatch::observe(const Event& event) {
    std::vector<Notice> notices;
    if (const auto* card = std::get_if<CardFacts>(&event.data))
        card_ = *card;
    if (const auto* reading = std::get_if<SensorReading>(&event.data))
        notices = judge(*reading, event.seconds);
    underLoad_ = underLoad_ || std::holds_alternative<TestStarted>(event.data);
    std::erase_if(notices, [&](const Notice& notice) { return !told_.insert(notice.code).second; });
    return notices;
}

std::vector<Notice> HealthWatch::judge(const SensorReading& reading, double seconds) {
    std::vector<Notice> notices;
    const auto tell = [&](bool holds, Notice::Code code, Values values = {}) {
        if (holds)
            notices.push_back({code, std::move(values)});
    };
    tell(reading.remapPending, Notice::RemapPending);
    tell(reading.remappedRows >= manyRemappedRows, Notice::ManyRemappedRows,
         {{"count", reading.remappedRows.value_or(0)}});
    tell(reading.onChipErrors > 0U, Notice::OnChipEcc, {{"count", reading.onChipErrors.value_or(0)}});
    tell(reading.xid.has_value(), Notice::Xid, {{"xid", reading.xid.value_or(0)}});
    // One reading can catch a moment that does not matter.
    heatThrottledReadings_ += reading.heatThrottled.value_or(false) ? 1 : 0;
    tell(heatThrottledReadings_ >= 2, Notice::HeatThrottled);
    const double limit = card_.memoryLimitCelsius.value_or(assumedMemoryLimitCelsius);
    tell(reading.memoryCelsius >= limit - memoryMarginCelsius, Notice::MemoryHot,
         {{"celsius", reading.memoryCelsius.value_or(0)}, {"limit_celsius", limit}});
    // An idle card may save power with fewer lanes and a lower clock.
    tell(underLoad_ && reading.linkWidth && reading.linkWidth < card_.maxLinkWidth, Notice::NarrowLink,
         {{"lanes", reading.linkWidth.value_or(0)}, {"max_lanes", card_.maxLinkWidth.value_or(0)}});
    highestMemoryMegahertz_ = std::max(highestMemoryMegahertz_, reading.memoryMegahertz.value_or(0));
    const double inGames = card_.maxMemoryMegahertz.value_or(0);
    tell(underLoad_ && seconds >= 3 && highestMemoryMegahertz_ > 0 && highestMemoryMegahertz_ < 0.98 * inGames,
         Notice::ComputeClock, {{"mhz", highestMemoryMegahertz_}, {"max_mhz", inGames}});

    lastMinute_.emplace_back(seconds, reading);
    while (lastMinute_.size() > 2 && lastMinute_[1].first <= seconds - 60)
        lastMinute_.pop_front();
    if (auto notice = judgeLinkErrors())
        notices.push_back(std::move(*notice));
    return notices;
}

std::optional<Notice> HealthWatch::judgeLinkErrors() const {
    const auto& [since, first] = lastMinute_.front();
    const auto& [now, last] = lastMinute_.back();
    const double allowed = std::max((now - since) / 60, 1.0) *
                           replaysAllowedInAMinute(last.linkGeneration.value_or(card_.maxLinkGeneration.value_or(4)),
                                                   last.linkWidth.value_or(16));
    for (const auto counter : {&SensorReading::pcieReplays, &SensorReading::aerErrors})
        if (first.*counter && last.*counter > first.*counter &&
            static_cast<double>(*(last.*counter) - *(first.*counter)) > allowed)
            return Notice{Notice::PcieReplays, {{"count", *(last.*counter) - *(first.*counter)}, {"allowed", allowed}}};
    return std::nullopt;
}

} // namespace vrs
