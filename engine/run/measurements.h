#pragma once

#include "run/step_runner.h"

namespace vrs {

// What is measured once the memory has been claimed. All of it overwrites memory, and its errors count.

/// Leaves the kernels in the shape that it returns. Empty where too little is tested for the bus to set the pace.
std::optional<ShapeChoice> tuneShape(StepRunner& runner);

/// Empty where too little is tested, or no size reads much faster than the memory.
std::optional<CacheSize> measureCache(StepRunner& runner);

std::uint32_t measureArithmeticRounds(StepRunner& runner);
/// 0 if the device has no matrix units that can be tested.
std::uint32_t measureMatrixRounds(StepRunner& runner, const DeviceInfo& device);

/// Read plus written.
double measureCopyBandwidth(StepRunner& runner);

} // namespace vrs
