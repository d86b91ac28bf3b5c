#include "preparation/exercise_size.h"

#include <algorithm>

namespace vrs {

ExerciseSize sizeExercise(std::uint32_t least, std::uint32_t most,
                          const std::function<double(std::uint32_t)>& secondsOf) {
    constexpr double enoughSeconds = 0.002;
    const double fixedSeconds = secondsOf(least);
    for (auto rounds = 2 * least;; rounds *= 2)
        if (const double more = secondsOf(rounds) - fixedSeconds; more >= enoughSeconds || rounds >= most)
            return {rounds, std::max(more, 1e-9) / (rounds - least)};
}

bool showsMatrixUnits(double operationsPerSecond, std::uint64_t computeUnits) {
    // For each compute unit, a GTX 1660 does 0.02 tera-operations a second in FP16, and an RTX 2060 about 0.8.
    constexpr double leastPerUnit = 0.12e12;
    return operationsPerSecond >= leastPerUnit * static_cast<double>(computeUnits);
}

} // namespace vrs
