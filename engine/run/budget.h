#pragma once

#include "preparation/sizing.h"
#include "sensors/sensor_source.h"

#include <functional>

namespace vrs {

/// What the sensors and the computer say of the room for a test. The page file is left out.
MemoryBudget budgetOf(const DeviceInfo& device, const CardFacts& card, SensorSource& sensors);

/// Lets Windows' page file grow as far as `wantedBytes` needs, and returns availableCommitBytes.
std::optional<std::uint64_t> makeCommitRoom(std::uint64_t wantedBytes, const std::function<void(double)>& sleep);

} // namespace vrs
