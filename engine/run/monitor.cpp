#include "run/monitor.h"

#include "watch/temperature.h"

#include <utility>

namespace vrs {

Monitor::Monitor(SensorSource& sensors, EventStream& events, double limitCelsius, CardFacts card)
    : sensors_(sensors), events_(events), limitCelsius_(limitCelsius), card_(std::move(card)) {
    // The first reading is the ECC counters' baseline, so it comes before any work. A card that seems too hot already
    // gets none until a second reading has settled that.
    read();
    if (wasTooHot_ && !closesWithinASecond())
        read();
    thread_ = std::jthread([this] {
        for (bool last = false; !last; read())
            last = closesWithinASecond();
    });
}

Monitor::~Monitor() {
    const std::lock_guard lock(mutex_);
    closing_ = true;
    closeWanted_.notify_one();
}

bool Monitor::closesWithinASecond() {
    std::unique_lock lock(mutex_);
    return closeWanted_.wait_for(lock, std::chrono::seconds(1), [this] { return closing_; });
}

void Monitor::read() {
    const auto reading = filter_.next([this] {
        SensorReading fresh;
        sensors_.read(fresh);
        return fresh;
    });
    if (filter_.sensorFault && !std::exchange(toldOfFault_, true))
        events_.send(*filter_.sensorFault);
    if (reading != SensorReading{})
        events_.send(reading);
    const auto reason = overheating(filter_.raw, limitCelsius_, card_);
    if (std::exchange(wasTooHot_, reason.has_value()) && reason)
        events_.requestEnd({Ending::TooHot, *reason});
}

} // namespace vrs
