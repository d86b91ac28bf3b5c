#pragma once

#include "record/events.h"

namespace vrs {

/// The memory's own sensor may read this much above the limit: GDDR6X is rated for 110 °C.
inline constexpr double memoryHeadroomCelsius = 15;

/// Cards commonly begin to slow themselves down at these temperatures.
inline bool runsHot(const SensorReading& reading) {
    return reading.coreCelsius >= 83 || reading.memoryCelsius >= 95;
}

/// Why the run must stop, if the card is past our limit or its own.
std::optional<Cause> overheating(const SensorReading& reading, double limitCelsius, const CardFacts& card);

/// Removes temperatures that no working sensor gives, such as a Radeon's 511 °C, and returns the notice if there was
/// one. A cool card that claims to be slowed by heat is taken to be saving power, as laptops do.
std::optional<Notice> dropImpossible(SensorReading& reading);

} // namespace vrs
