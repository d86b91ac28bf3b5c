#include "watch/health_watch.h"

#include <algorithm>
#include <utility>

namespace vrs {
namespace {

// NVIDIA's cards have this many spare rows in a bank, so from here on the next remapping may fail.
constexpr std::uint64_t manyRemappedRows = 8;
// NVIDIA takes a card back from this many on.
constexpr std::uint64_t manyRetiredPages = 60;

// As NVIDIA's DCGM allows.
double replaysAllowedInAMinute(std::uint64_t generation, std::uint64_t lanes) {
    return static_cast<double>(lanes) * (generation >= 5 ? 2 : generation == 4 ? 1 : 0.5);
}

} // namespace

// These are about memory, the link to other cards, the bus and the firmware.
bool isGraveXid(std::uint64_t xid) {
    constexpr std::array<std::uint64_t, 12> grave{48, 62, 63, 64, 74, 79, 92, 94, 95, 119, 120, 140};
    return std::ranges::count(grave, xid) > 0;
}

std::vector<Notice> HealthWatch::observe(const Event& event) {
    if (const auto* start = std::get_if<RunStarted>(&event.data))
        isGeForce_ = start->device.name.find("GeForce") != std::string::npos;
    if (const auto* card = std::get_if<CardFacts>(&event.data)) {
        card_ = *card;
        tell(card_.retiredPages >= manyRetiredPages, Notice::ManyRetiredPages,
             {{"count", card_.retiredPages.value_or(0)}});
        // A GeForce keeps no record of bad memory in its InfoROM.
        tell(card_.recordCorrupt && !isGeForce_, Notice::RecordCorrupt);
    }
    if (const auto* reading = std::get_if<SensorReading>(&event.data)) {
        judgeRecord(*reading);
        // An idle card may save power with a slower link.
        if (underLoad_)
            judgeLinkSpeed(*reading, event.seconds);
        judgeLinkErrors(*reading, event.seconds);
    }
    underLoad_ = underLoad_ || std::holds_alternative<TestStarted>(event.data);
    return std::exchange(untold_, {});
}

void HealthWatch::tell(bool holds, Notice::Code code, Values values) {
    if (holds && told_.insert(code).second)
        untold_.push_back({code, std::move(values)});
}

void HealthWatch::judgeRecord(const SensorReading& reading) {
    tell(reading.needsReset, Notice::NeedsReset);
    tell(reading.remapPending, Notice::RemapPending);
    tell(reading.remappedRows >= manyRemappedRows, Notice::ManyRemappedRows,
         {{"count", reading.remappedRows.value_or(0)}});
    tell(reading.onChipErrors > 0U, Notice::OnChipEcc, {{"count", reading.onChipErrors.value_or(0)}});
    // The first count that can be read is of earlier errors, if the next bears it out.
    if (reading.eccUncorrected && ++eccReadings_ == 1)
        firstEccCount_ = *reading.eccUncorrected;
    tell(eccReadings_ == 2 && firstEccCount_ > 0 && reading.eccUncorrected >= firstEccCount_, Notice::EarlierEcc,
         {{"count", firstEccCount_}});
    // A record keeps one notice of each kind, and a mild Xid must not keep a grave one out.
    if (isGraveXid(reading.xid.value_or(0)) && !std::exchange(toldGraveXid_, true))
        told_.erase(Notice::Xid);
    tell(reading.xid.has_value(), Notice::Xid, {{"xid", reading.xid.value_or(0)}});
}

void HealthWatch::judgeLinkSpeed(const SensorReading& reading, double seconds) {
    const auto lanes = highest_.linkWidth = std::max(highest_.linkWidth, reading.linkWidth);
    const auto generation = highest_.linkGeneration = std::max(highest_.linkGeneration, reading.linkGeneration);
    if (seconds < 3)
        return;
    tell(lanes && lanes < card_.maxLinkWidth, Notice::NarrowLink,
         {{"lanes", lanes.value_or(0)}, {"max_lanes", card_.maxLinkWidth.value_or(0)}});
    // A new card in a slot of PCIe 3.0 or 4.0 is common.
    tell(generation && *generation <= 2 && *generation + 2 <= card_.maxLinkGeneration, Notice::SlowLink,
         {{"generation", generation.value_or(0)}, {"max_generation", card_.maxLinkGeneration.value_or(0)}});
}

void HealthWatch::judgeLinkErrors(const SensorReading& reading, double seconds) {
    lastMinute_.emplace_back(seconds, reading);
    while (lastMinute_.size() > 2 && lastMinute_[1].first <= seconds - 60)
        lastMinute_.pop_front();
    const auto& [since, first] = lastMinute_.front();
    const auto& [now, last] = lastMinute_.back();
    const double allowed = std::max((now - since) / 60, 1.0) *
                           replaysAllowedInAMinute(last.linkGeneration.value_or(card_.maxLinkGeneration.value_or(4)),
                                                   last.linkWidth.value_or(16));
    for (const auto counter : {&SensorReading::pcieReplays, &SensorReading::aerErrors})
        if (first.*counter && last.*counter > first.*counter) {
            const auto count = *(last.*counter) - *(first.*counter);
            tell(static_cast<double>(count) > allowed, Notice::PcieReplays, {{"count", count}, {"allowed", allowed}});
        }
}

} // namespace vrs
