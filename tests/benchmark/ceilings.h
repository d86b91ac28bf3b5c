#pragma once

#include "device/device.h"

namespace vrs {

/// The traffic that a device sustains with kernels that do nothing else, in bytes a second.
struct Ceilings {
    double fill = 0;
    double check = 0;
    double checkAndFill = 0;
};

Ceilings measureCeilings(const DeviceInfo& device, std::uint64_t bytes);

} // namespace vrs
