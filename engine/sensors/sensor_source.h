#pragma once

#include "record/events.h"

namespace vrs {

/// Somewhere to read one card's sensors. A source fills in what it knows and leaves the rest alone.
class SensorSource {
public:
    virtual ~SensorSource() = default;

    virtual void readFacts(CardFacts& /*facts*/) {}
    virtual void read(SensorReading& reading) = 0;
    virtual std::optional<std::uint64_t> freeBytes() { return std::nullopt; }
    /// See MemoryBudget::allowedBytes.
    virtual std::optional<std::uint64_t> allowedBytes() { return std::nullopt; }
};

} // namespace vrs
