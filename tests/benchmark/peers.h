#pragma once

#include "device/device.h"

namespace vrs {

/// How many times one of memtestCL's iterations checks all of its memory.
inline constexpr double memtestClSweepsChecked = 105 + 40 / 20.0;
/// cuda_memtest keeps its size in an int.
inline constexpr std::uint64_t cudaMemtestMostMebibytes = 2000;

double memtestClSecondsPerIteration(const std::string& program, const DeviceInfo& device, std::uint64_t mebibytes);
/// The traffic of its stress test.
double cudaMemtestBytesPerSecond(const std::string& program, const DeviceInfo& device, std::uint64_t mebibytes);

} // namespace vrs
