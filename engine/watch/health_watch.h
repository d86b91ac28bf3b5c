#pragma once

#include "record/events.h"

#include <deque>
#include <set>

namespace vrs {

/// Watches what the card says about itself, and gives each notice once.
class HealthWatch {
public:
    std::vector<Notice> observe(const Event& event);

private:
    std::vector<Notice> judge(const SensorReading& reading, double seconds);
    [[nodiscard]] std::optional<Notice> judgeLinkErrors() const;

    CardFacts card_;
    bool underLoad_ = false;
    int heatThrottledReadings_ = 0;
    double highestMemoryMegahertz_ = 0;
    /// The readings of the last minute, and the one before them, with their times.
    std::deque<std::pair<double, SensorReading>> lastMinute_;
    std::set<Notice::Code> told_;
};

} // namespace vrs
