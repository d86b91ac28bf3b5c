#include "watch/temperature.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace vrs {

constexpr double coolCelsius = 60;

std::optional<Cause> overheating(const SensorReading& reading, double limitCelsius, const CardFacts& card) {
    // Some drivers give a placeholder.
    const auto lowerOf = [](double ours, std::optional<double> its) {
        return its >= coolCelsius ? std::min(ours, *its) : ours;
    };
    if (const double limit = lowerOf(limitCelsius, card.coreLimitCelsius); reading.coreCelsius >= limit)
        return Cause{Cause::CoreTooHot, {{"celsius", *reading.coreCelsius}, {"limit_celsius", limit}}};
    if (const double limit = lowerOf(limitCelsius + memoryHeadroomCelsius, card.memoryLimitCelsius);
        reading.memoryCelsius >= limit)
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
    if (reading.heatThrottled == true && reading.coreCelsius && *reading.coreCelsius < coolCelsius &&
        !runsHot(reading)) {
        reading.heatThrottled = false;
        reading.powerThrottled = true;
    }
    return notice;
}

} // namespace vrs
