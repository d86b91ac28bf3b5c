#pragma once

#include "device/device.h"
#include "record/record.h"

#include <atomic>

namespace vrs {

/// Asks the drivers from within fresh workers, so that one that crashes or hangs costs only its own platform, and one
/// that was installed a moment ago is seen. A deadline covers all of them together.
DeviceList listDevicesInWorkers(double timeoutSeconds, const std::atomic<bool>& stop, double deadlineSeconds = 0);

/// A record with the device, its facts, one reading of its sensors and the coverage that a test would have now,
/// as far as a worker could get them.
RunRecord inspectInWorker(const DeviceInfo& device, const std::atomic<bool>& stop);

} // namespace vrs
