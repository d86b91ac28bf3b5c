#pragma once

#include "base/values.h"
#include <vector>

namespace vrs {

// Both take an entry of DeviceList::missing. The advice also takes facts that name only the system.
std::string missingCardText(const Values& card);
/// The one step that gets this vendor's card a driver on this system.
std::string driverAdvice(const Values& card);

struct DriverSource {
    std::string vendor;
    /// Such as "the package mesa-opencl-icd".
    std::string what;
    std::string address;
};
/// One for each maker that the card may be of. Empty if the step is not to install anything.
std::vector<DriverSource> driverSources(const Values& card);

} // namespace vrs
