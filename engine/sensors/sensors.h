#pragma once

#include "sensors/sensor_source.h"

#include <filesystem>
#include <memory>

namespace vrs {

/// Every source that knows this very card, by UUID, PCI address or LUID, as one. Only reads: it sets nothing.
std::unique_ptr<SensorSource> openSensors(const DeviceInfo& device);

// Each gives null if it does not know the card.
std::unique_ptr<SensorSource> openNvml(const DeviceInfo& device);
std::unique_ptr<SensorSource> openSysfs(const DeviceInfo& device, const std::filesystem::path& root);
std::unique_ptr<SensorSource> openWddm(const DeviceInfo& device);

} // namespace vrs
