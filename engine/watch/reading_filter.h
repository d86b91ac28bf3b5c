#pragma once

#include "record/events.h"

namespace vrs {

/// Keeps a single wild reading out of a run. Each reading is believed only as far as another bears it out.
class ReadingFilter {
public:
    /// `read` asks the sensors. It is called more than once if an error counter has moved.
    SensorReading next(const std::function<SensorReading()>& read);

    /// Set once a temperature was one that no working sensor gives, such as a Radeon's 511 °C.
    std::optional<Notice> sensorFault;
    /// The latest reading with all its possible temperatures, borne out or not.
    SensorReading raw;

private:
    void confirmCounters(SensorReading& reading, const std::function<SensorReading()>& read);

    SensorReading believed_;
};

} // namespace vrs
