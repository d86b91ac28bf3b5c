#pragma once

#include "run/work_meter.h"

namespace vrs {

/// Checks all memory once, then plants errors and requires the kernels to find each of them exactly. Real errors that
/// turn up count; planted ones do not. Returns the bandwidth of a copy, read plus written. Throws DriverFailure.
double selfCheck(Executor& executor, WorkMeter& meter, std::uint64_t seed);

} // namespace vrs
