#pragma once

#include "device/device.h"

namespace vrs {

std::string deviceListing(const DeviceList& list);
std::string testListing();
std::string faultListing();

} // namespace vrs
