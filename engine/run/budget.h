#pragma once

#include "preparation/sizing.h"
#include "sensors/sensor_source.h"
#include "system/files.h"

#include <functional>
#include <memory>

namespace vrs {

/// What the sensors and the computer say of the room for a test. The page file is left out.
MemoryBudget budgetOf(const DeviceInfo& device, const CardFacts& card, SensorSource& sensors);

/// Lets Windows' page file grow as far as `wantedBytes` needs, and returns availableCommitBytes.
std::optional<std::uint64_t> makeCommitRoom(std::uint64_t wantedBytes, const std::function<void(double)>& sleep);

/// Where there is a commit limit, the runs of several cards take their memory in turn, or one that is making the page
/// file grow would starve the others. The turn lasts while the result is held.
std::unique_ptr<AppendFile> awaitTurnToCommit(const std::function<void(double)>& sleep);

} // namespace vrs
