#pragma once

#include "base/values.h"

namespace vrs {

// Both take an entry of DeviceList::missing. The advice also takes facts that name only the system.
std::string missingCardText(const Values& card);
/// The one step that gets this vendor's card a driver on this system.
std::string driverAdvice(const Values& card);

} // namespace vrs
