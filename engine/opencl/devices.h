#pragma once

#include "device/device.h"

#include <functional>

namespace vrs {

/// Asks every platform for its devices. It can block inside a driver; `progress` is called after each platform.
DeviceList enumerateDevices(const std::function<void()>& progress);

/// Describes a caller's own cl_device_id.
DeviceInfo infoOfHandle(void* device);

} // namespace vrs
