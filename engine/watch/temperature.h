#pragma once

#include "record/events.h"

namespace vrs {

/// The memory's own sensor may read this much above the limit: GDDR6X is rated for 110 °C.
inline constexpr double memoryHeadroomCelsius = 15;

/// Cards commonly begin to slow themselves down at these temperatures.
inline constexpr double hotCoreCelsius = 83;
inline constexpr double hotMemoryCelsius = 95;

inline bool runsHot(const SensorReading& reading) {
    return reading.coreCelsius >= hotCoreCelsius || reading.memoryCelsius >= hotMemoryCelsius;
}

/// Why the run must stop, if the card is past our limit or its own.
std::optional<Cause> overheating(const SensorReading& reading, double limitCelsius, const CardFacts& card);

} // namespace vrs
