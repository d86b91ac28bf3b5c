#pragma once

#include "record/events.h"

#include <functional>

namespace vrs {

/// Keeps the usual shape unless it falls well short of the plain kernel; then takes the fastest of a few others.
ShapeChoice chooseShape(LaunchShape usual, double plainBytesPerSecond,
                        const std::function<double(LaunchShape)>& speedOf);

} // namespace vrs
