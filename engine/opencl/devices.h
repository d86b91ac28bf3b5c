#pragma once

#include "device/device.h"

#include <functional>

namespace vrs {

using DeviceSink = std::function<void(const DeviceInfo&)>;

/// Asks the platforms from `firstPlatform` on for their devices, and gives each to `found`, readable or not. A driver
/// can block or crash at any step, so `beforeStep` is first told what is known of the platform and the device.
void enumerateDevices(unsigned firstPlatform, const DeviceSink& beforeStep, const DeviceSink& found);
/// Describes a caller's own cl_device_id.
DeviceInfo infoOfHandle(void* device);

} // namespace vrs
