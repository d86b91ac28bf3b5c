#pragma once

#include "device/device.h"

namespace vrs {

/// Flips one bit at a time, between launches of a counted `standard` run, and says how many were reported.
void benchFlips(const DeviceInfo& device, unsigned runs);

/// Says how often a simulated compute unit is named, and how often a simulated memory fault is taken for one.
void benchComputeUnits(const DeviceInfo& device, unsigned runs);

} // namespace vrs
