#include "watch/temperature.h"

#include <algorithm>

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

} // namespace vrs
