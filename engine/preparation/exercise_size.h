#pragma once

#include <cstdint>
#include <functional>

namespace vrs {

struct ExerciseSize {
    std::uint32_t rounds = 0;
    double secondsPerRound = 0;
};

/// Doubles the rounds until a launch takes some 2 ms, or has the most. `secondsOf` times one launch, and may add any
/// fixed cost.
ExerciseSize sizeExercise(std::uint32_t least, std::uint32_t most,
                          const std::function<double(std::uint32_t)>& secondsOf);

/// A GTX 16 accepts the instructions for matrix units, but has none, and runs them on its ordinary ones.
bool showsMatrixUnits(double operationsPerSecond, std::uint64_t computeUnits);

} // namespace vrs
