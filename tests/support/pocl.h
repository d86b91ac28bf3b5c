#pragma once

#include <string_view>

namespace vrs {

/// Whether this is the device that POCL_DEVICES=basic gives, whose name differs between versions of PoCL.
inline bool isPoclBasic(std::string_view deviceName) {
    return deviceName.starts_with("basic") || deviceName.starts_with("cpu-minimal");
}

} // namespace vrs
