#pragma once

#include "opencl/arena.h"

namespace vrs {

/// The fastest transfer between host and device that can be had, in bytes a second. Overwrites part of `tested`.
double measureLink(Session& session, const Arena::Buffer& tested);

} // namespace vrs
