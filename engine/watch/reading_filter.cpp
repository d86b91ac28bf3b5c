#include "watch/reading_filter.h"

#include "watch/temperature.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace vrs {
namespace {

constexpr std::array temperatures{&SensorReading::coreCelsius, &SensorReading::memoryCelsius,
                                  &SensorReading::hotSpotCelsius};
// A card switches itself off well below this.
constexpr double impossibleCelsius = 150;
constexpr double absoluteZeroCelsius = -273;
// A real jump that is greater is only believed a second later.
constexpr double mostJumpCelsius = 20;

bool isNear(double celsius, std::optional<double> other) {
    return other && std::abs(celsius - *other) <= mostJumpCelsius;
}

} // namespace

SensorReading ReadingFilter::next(const std::function<SensorReading()>& read) {
    auto reading = read();
    reading.dropPlaceholders();
    confirmCounters(reading, read);
    for (const auto sensor : temperatures)
        if (auto& celsius = reading.*sensor;
            celsius && (*celsius >= impossibleCelsius || *celsius <= absoluteZeroCelsius))
            sensorFault = {Notice::SensorFault, {{"celsius", std::max(*std::exchange(celsius, std::nullopt), -999.0)}}};
    const auto before = std::exchange(raw, reading);
    for (const auto sensor : temperatures) {
        auto& celsius = reading.*sensor;
        auto& believed = believed_.*sensor;
        // A first reading that is not hot accuses nobody.
        if (celsius && (isNear(*celsius, before.*sensor) || isNear(*celsius, believed) ||
                        (!believed && *celsius < hotCoreCelsius)))
            believed = celsius;
        else
            celsius.reset();
    }
    return reading;
}

// The last reading of a run has no next one to bear it out, and its errors must count, so these are asked again at
// once.
void ReadingFilter::confirmCounters(SensorReading& reading, const std::function<SensorReading()>& read) {
    const auto hasMoved = [&](auto counter) {
        return reading.*counter && believed_.*counter && reading.*counter != believed_.*counter;
    };
    if (std::ranges::any_of(errorCounters, hasMoved)) {
        auto again = read();
        again.dropPlaceholders();
        // The driver tells of each Xid only once.
        reading.xid = std::max(reading.xid, again.xid);
        for (const auto counter : errorCounters)
            if (hasMoved(counter) && again.*counter)
                reading.*counter = std::clamp(believed_.*counter, std::min(reading.*counter, again.*counter),
                                              std::max(reading.*counter, again.*counter));
    }
    for (const auto counter : errorCounters)
        believed_.*counter = reading.*counter ? reading.*counter : believed_.*counter;
}

} // namespace vrs
