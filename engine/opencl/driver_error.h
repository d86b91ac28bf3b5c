#pragma once

#include "record/events.h"

#include <exception>

namespace vrs {

/// How an exception ends a run. Only a failed OpenCL call or a DriverFailure is blamed on the device.
RunEnded endingFor(const std::exception& failure);

} // namespace vrs
