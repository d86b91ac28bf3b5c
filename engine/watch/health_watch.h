#pragma once

#include "record/events.h"

#include <deque>
#include <set>

namespace vrs {

/// Drivers run compute work up to 15% below the memory clock of a game. Their power-saving clocks are half or less.
inline constexpr double leastShareOfWorkingClock = 0.75;

/// Whether an error that NVIDIA's driver logged is about the card, and not a program's own fault.
bool isGraveXid(std::uint64_t xid);

/// Watches what the card says about itself, and gives each notice once.
class HealthWatch {
public:
    std::vector<Notice> observe(const Event& event);

private:
    void judgeRecord(const SensorReading& reading);
    void judgeHeatAndPower(const SensorReading& reading);
    void judgeSpeeds(const SensorReading& reading, double seconds);
    void judgeLinkErrors(const SensorReading& reading, double seconds);
    void tell(bool holds, Notice::Code code, Values values = {});

    CardFacts card_;
    bool underLoad_ = false;
    bool toldGraveXid_ = false;
    int heatThrottledReadings_ = 0;
    int brakedReadings_ = 0;
    /// The clock and the link at their best under load.
    SensorReading highest_;
    /// The readings of the last minute, and the one before them, with their times.
    std::deque<std::pair<double, SensorReading>> lastMinute_;
    std::set<Notice::Code> told_;
    std::vector<Notice> untold_;
};

} // namespace vrs
