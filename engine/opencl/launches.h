#pragma once

#include "kernels/layout.h"
#include "memtests/steps.h"

namespace vrs {

/// Cuts what a sweep covers of one buffer into chunks, in the sweep's order. Each is a power of two in size and
/// aligned to it. They are cut one at a time, so that their size follows the measured speed.
class ChunkCutter {
public:
    ChunkCutter(const Sweep& sweep, Range buffer);

    [[nodiscard]] bool done() const { return left_.begin >= left_.end; }
    Range next(std::uint64_t maxBytes);

private:
    Range left_;
    bool descending_;
};

struct PlannedLaunch {
    kernel::Launch arguments{};
    std::uint64_t words = 0;
    /// The vectors that hold those words, which is what takes the time.
    std::uint64_t vectors = 0;
};

/// Empty if the sweep selects nothing in the chunk, which starts `offsetInBuffer` bytes into its buffer.
std::optional<PlannedLaunch> planLaunch(const Sweep& sweep, Range chunk, std::uint64_t offsetInBuffer,
                                        std::uint64_t regionBytes);

/// Makes a large launch over consecutive vectors begin at a place that `random` picks, and wrap around. It still covers
/// the same vectors.
void beginElsewhere(kernel::Launch& launch, std::uint64_t random);

/// What a device brings to an exercise.
struct ExerciseRoom {
    std::size_t groups = 0;
    std::size_t groupSize = 0;
    std::uint32_t localWords = 0;
    /// How much one launch may read.
    std::uint64_t launchBytes = 0;
};

/// Its `words` are the comparisons that it makes. The answer of the arithmetic is left to the caller.
PlannedLaunch planExercise(const Exercise& exercise, Range buffer, const ExerciseRoom& room);

/// The size of one cell of the error map.
std::uint64_t regionBytesFor(std::uint64_t endOffset);

} // namespace vrs
