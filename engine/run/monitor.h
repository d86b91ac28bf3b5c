#pragma once

#include "channel.h"
#include "sensor_source.h"

#include <thread>

namespace vrs {

/// Reads the sensors once a second on its own thread, and at its start and end, and stops a run that gets too hot.
class Monitor {
public:
    Monitor(SensorSource& sensors, Channel& channel, double limitCelsius);

private:
    void read();

    SensorSource& sensors_;
    Channel& channel_;
    double limitCelsius_;
    std::jthread thread_;
};

} // namespace vrs
