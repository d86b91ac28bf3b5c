#pragma once

#include "run/event_stream.h"
#include "sensors/sensor_source.h"

#include <condition_variable>
#include <mutex>
#include <thread>

namespace vrs {

/// Reads the sensors once a second on its own thread, and at its start and end, and stops a run that gets too hot.
class Monitor {
public:
    Monitor(SensorSource& sensors, EventStream& events, double limitCelsius, CardFacts card);
    ~Monitor();

private:
    SensorReading read();
    bool closesWithinASecond();

    SensorSource& sensors_;
    EventStream& events_;
    double limitCelsius_;
    CardFacts card_;
    std::mutex mutex_;
    std::condition_variable closeWanted_;
    bool closing_ = false;
    bool toldOfFault_ = false;
    std::jthread thread_;
};

} // namespace vrs
