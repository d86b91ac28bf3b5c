#pragma once

#include "device/device.h"

namespace vrs {

/// What a driver's answers mean. opencl/devices.cpp asks the questions and names the answers.
DeviceInfo deviceFromAnswers(const Values& answers);

/// An Arc in a computer without Resizable BAR offers only the 256 MiB that the CPU can see.
bool lacksResizableBar(const DeviceInfo& device);

/// The changes to the environment that let the drivers show every card that the user meant. An empty value unsets.
std::map<std::string, std::string> driverSettings(const Values& environment);
inline constexpr std::array driverVariables{"RUSTICL_ENABLE",       "CUDA_VISIBLE_DEVICES", "NVIDIA_VISIBLE_DEVICES",
                                            "ROCR_VISIBLE_DEVICES", "GPU_DEVICE_ORDINAL",   "ZE_AFFINITY_MASK"};

/// For a card that OpenCL does not offer, so that only the system's word is known.
bool isIntegrated(const SystemCard& card);
bool isRadeonWithGddr6(const DeviceInfo& device);

/// NVIDIA's number for a generation of chips. It is 0 for other makers.
std::uint64_t computeCapabilityOf(const DeviceInfo& device);
inline constexpr std::uint64_t turingCapability = 75;

} // namespace vrs
