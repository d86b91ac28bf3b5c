#pragma once

#include "device/device.h"

namespace vrs {

/// Whole runs with errors planted in one channel of the memory system, and at random places: how many are located.
void benchLocating(const DeviceInfo& device, unsigned runs);

} // namespace vrs
