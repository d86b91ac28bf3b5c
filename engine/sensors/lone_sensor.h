#pragma once

#include "record/events.h"

namespace vrs {

/// Windows gives one temperature for a card, and does not say where it is taken. The driver's own limits tell: only a
/// Radeon's hot spot may run at 110 °C. A limit is 0 where the driver gives none.
struct LoneSensor {
    double throttlingCelsius = 0;
    double harmfulCelsius = 0;
    std::uint32_t vendorId = 0;

    void addLimit(CardFacts& facts) const {
        if (limit() > 0)
            (isHotSpot() ? facts.hotSpotLimitCelsius : facts.coreLimitCelsius) = limit();
    }
    void addReading(double celsius, SensorReading& reading) const {
        (isHotSpot() ? reading.hotSpotCelsius : reading.coreCelsius) = celsius;
    }

private:
    [[nodiscard]] double limit() const { return throttlingCelsius > 0 ? throttlingCelsius : harmfulCelsius; }
    [[nodiscard]] bool isHotSpot() const {
        constexpr double leastLimitOfHotSpot = 108;
        return vendorId == amdVendorId && limit() >= leastLimitOfHotSpot;
    }
};

} // namespace vrs
