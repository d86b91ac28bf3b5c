#pragma once

#include "device/device.h"

namespace vrs {

/// What a driver's answers mean. opencl/devices.cpp asks the questions and names the answers.
DeviceInfo deviceFromAnswers(const Values& answers);

/// An Arc in a computer without Resizable BAR offers only the 256 MiB that the CPU can see.
bool lacksResizableBar(const DeviceInfo& device);

/// The changes to the environment that let the drivers show every card that the user meant. An empty value unsets.
std::map<std::string, std::string> driverSettings(const Values& environment);
/// Each gives a job some of one vendor's cards and hides the others, unless its value is "all".
inline constexpr std::array allotmentVariables{
    std::pair("CUDA_VISIBLE_DEVICES", nvidiaVendorId), std::pair("NVIDIA_VISIBLE_DEVICES", nvidiaVendorId),
    std::pair("ROCR_VISIBLE_DEVICES", amdVendorId), std::pair("GPU_DEVICE_ORDINAL", amdVendorId),
    std::pair("ZE_AFFINITY_MASK", intelVendorId)};

/// For a card that OpenCL does not offer, so that only the system's word is known.
bool isIntegrated(const SystemCard& card);
bool isRadeonWithGddr6(const DeviceInfo& device);

/// NVIDIA's number for a generation of chips. It is 0 for other makers.
std::uint64_t computeCapabilityOf(const DeviceInfo& device);
inline constexpr std::uint64_t turingCapability = 75;

} // namespace vrs
