#pragma once

#include "record/events.h"

#include <deque>
#include <set>

namespace vrs {

/// Whether an error that NVIDIA's driver logged is about the card, and not a program's own fault.
bool isGraveXid(std::uint64_t xid);

/// Watches what the card says about its own errors and its link, and gives each notice once.
class HealthWatch {
public:
    std::vector<Notice> observe(const Event& event);

private:
    void judgeRecord(const SensorReading& reading);
    void judgeLinkSpeed(const SensorReading& reading, double seconds);
    void judgeLinkErrors(const SensorReading& reading, double seconds);
    void tell(bool holds, Notice::Code code, Values values = {});

    CardFacts card_;
    bool underLoad_ = false;
    bool toldGraveXid_ = false;
    bool isGeForce_ = false;
    std::uint64_t eccReadings_ = 0;
    std::uint64_t firstEccCount_ = 0;
    /// The link at its best under load.
    SensorReading highest_;
    /// The readings of the last minute, and the one before them, with their times.
    std::deque<std::pair<double, SensorReading>> lastMinute_;
    std::set<Notice::Code> told_;
    std::vector<Notice> untold_;
};

} // namespace vrs
