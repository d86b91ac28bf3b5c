// Proves the code that does the checking, on this very device and driver. All of them throw DriverFailure.
#pragma once

#include "run/step_runner.h"

namespace vrs {

/// Requires each way of writing to leave the data that the host expects. It uses the first buffer, or adds one for the
/// moment.
void proveStores(StepRunner& runner, std::uint64_t seed);

/// Plants errors in every buffer and requires the kernels to report exactly those; then checks all memory once. Real
/// errors count, and planted ones do not. `beginTesting` is called between the two.
/// It returns the errors that came on top of the planted ones, if they are the only ones and seem real.
ErrorsFound proveChecks(StepRunner& runner, std::uint64_t seed, const std::function<void()>& beginTesting);

/// Requires each other kind of step among these to report planted errors.
void proveOtherSteps(StepRunner& runner, const Steps& steps);

} // namespace vrs
