#pragma once

#include "device/device.h"

namespace vrs {

/// All that a bug report needs, as JSON: what the system and each driver answered, and what was made of it. It holds
/// no serial number or computer name. The files in tests/fixtures/computers have this format.
std::string systemDetails(const DeviceList& list);

} // namespace vrs
