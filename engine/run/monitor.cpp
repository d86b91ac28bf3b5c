#include "monitor.h"

#include <condition_variable>

namespace vrs {

Monitor::Monitor(SensorSource& sensors, Channel& channel, double limitCelsius)
    : sensors_(sensors), channel_(channel), limitCelsius_(limitCelsius) {
    // The first reading is the ECC counters' baseline, so it comes before any work.
    read();
    thread_ = std::jthread([this](const std::stop_token& stop) {
        std::mutex mutex;
        std::unique_lock lock(mutex);
        std::condition_variable_any stopped;
        for (bool last = false; !last; read())
            last = stopped.wait_for(lock, stop, std::chrono::seconds(1), [&] { return stop.stop_requested(); });
    });
}

void Monitor::read() {
    SensorReading reading;
    sensors_.read(reading);
    if (reading == SensorReading{})
        return;
    channel_.send(reading);
    if (const auto reason = overheating(reading, limitCelsius_))
        channel_.interrupt({Ending::TooHot, *reason});
}

} // namespace vrs
