#pragma once

#include "run/event_stream.h"
#include "sensors/sensor_source.h"
#include "watch/reading_filter.h"

#include <condition_variable>
#include <mutex>
#include <thread>

namespace vrs {

/// Reads the sensors once a second on its own thread, and at its start and end, and stops a run that is too hot in two
/// readings in a row.
class Monitor {
public:
    Monitor(SensorSource& sensors, EventStream& events, double limitCelsius, CardFacts card);
    ~Monitor();

private:
    void read();
    bool closesWithinASecond();

    SensorSource& sensors_;
    EventStream& events_;
    double limitCelsius_;
    CardFacts card_;
    std::mutex mutex_;
    std::condition_variable closeWanted_;
    bool closing_ = false;
    ReadingFilter filter_;
    bool toldOfFault_ = false;
    bool wasTooHot_ = false;
    std::jthread thread_;
};

} // namespace vrs
