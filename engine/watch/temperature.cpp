#include "watch/temperature.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace vrs {

std::optional<Cause> overheating(const SensorReading& reading, double limitCelsius) {
    if (reading.coreCelsius >= limitCelsius)
        return Cause{Cause::CoreTooHot, {{"celsius", *reading.coreCelsius}, {"limit_celsius", limitCelsius}}};
    if (const double limit = limitCelsius + memoryHeadroomCelsius; reading.memoryCelsius >= limit)
        return Cause{Cause::MemoryTooHot, {{"celsius", *reading.memoryCelsius}, {"limit_celsius", limit}}};
    return std::nullopt;
}

std::optional<Notice> dropImpossible(SensorReading& reading) {
    // A card switches itself off well below this.
    constexpr double impossibleCelsius = 150;
    std::optional<Notice> notice;
    for (auto* celsius : {&reading.coreCelsius, &reading.memoryCelsius})
        if (std::abs(celsius->value_or(0)) >= (*celsius < 0 ? 273 : impossibleCelsius))
            notice = {Notice::SensorFault, {{"celsius", std::max(*std::exchange(*celsius, std::nullopt), -999.0)}}};
    return notice;
}

} // namespace vrs
