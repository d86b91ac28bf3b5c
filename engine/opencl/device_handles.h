#pragma once

#include "device/device.h"

#include <CL/opencl.hpp>

namespace vrs {

/// Throws StartFailure if the device is gone, or another has taken its place.
cl::Device findDevice(const DeviceInfo& wanted);

/// For queries that only some drivers know.
template <typename T>
std::optional<T> optionalInfo(const cl::Device& device, cl_device_info query) {
    T value{};
    if (clGetDeviceInfo(device(), query, sizeof value, &value, nullptr) != CL_SUCCESS)
        return std::nullopt;
    return value;
}

} // namespace vrs
