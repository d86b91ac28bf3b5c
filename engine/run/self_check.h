// Proves the code that does the checking, on this very device and driver. A proof that fails throws DriverFailure,
// unless a fault of the card upset it. That fault is counted then, so the run cannot pass and needs no proof.
#pragma once

#include "run/step_runner.h"

namespace vrs {

/// Requires each way of writing to leave the data that the host expects.
void proveStores(StepRunner& runner, std::uint64_t seed);

/// An exercise that fails its proof ends nothing: the runner distrusts it, and the memory is tested all the same.
void proveExercise(StepRunner& runner, const Exercise& exercise);

/// Requires the kernels to report exactly the errors that are planted, in every buffer, and in each kind of data and of
/// step that these steps use.
void proveChecks(StepRunner& runner, const Steps& steps, std::uint64_t seed);

} // namespace vrs
