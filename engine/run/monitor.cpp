#include "run/monitor.h"

#include "watch/temperature.h"

#include <utility>

namespace vrs {

Monitor::Monitor(SensorSource& sensors, EventStream& events, double limitCelsius, CardFacts card)
    : sensors_(sensors), events_(events), limitCelsius_(limitCelsius), card_(std::move(card)) {
    // The first reading is the ECC counters' baseline, so it comes before any work.
    if (const auto first = read();
        !first.coreCelsius && !first.memoryCelsius && limitCelsius != Plan().maxTemperatureCelsius)
        events_.send(Notice{Notice::NoTemperature, {{"limit_celsius", limitCelsius}}});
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

SensorReading Monitor::read() {
    SensorReading reading;
    sensors_.read(reading);
    if (auto notice = dropImpossible(reading); notice && !std::exchange(toldOfFault_, true))
        events_.send(std::move(*notice));
    if (reading != SensorReading{})
        events_.send(reading);
    if (const auto reason = overheating(reading, limitCelsius_, card_))
        events_.requestEnd({Ending::TooHot, *reason});
    return reading;
}

} // namespace vrs
