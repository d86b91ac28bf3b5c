#pragma once

#include "run/channel.h"
#include "sensors/sensor_source.h"

#include <condition_variable>
#include <mutex>
#include <thread>

namespace vrs {

/// Reads the sensors once a second on its own thread, and at its start and end, and stops a run that gets too hot.
class Monitor {
public:
    Monitor(SensorSource& sensors, Channel& channel, double limitCelsius);
    ~Monitor();

private:
    void read();
    bool closesWithinASecond();

    SensorSource& sensors_;
    Channel& channel_;
    double limitCelsius_;
    std::mutex mutex_;
    std::condition_variable closeWanted_;
    bool closing_ = false;
    std::jthread thread_;
};

} // namespace vrs
