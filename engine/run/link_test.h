#pragma once

#include "opencl/executor.h"

namespace vrs {

class StepRunner;

/// Tests the link. A wrong word is its fault only if the same data is right when it never leaves the card.
class LinkTest {
public:
    explicit LinkTest(StepRunner& runner) : runner_(runner) {}

    /// Gives its results to the runner.
    void run(const Transfer& transfer, std::uint64_t seed);
    /// For the self-check: whether one wrong word is noticed in each direction.
    bool noticesPlantedErrors(Range range);
    /// After counters that make no sense: how many words the link can be shown to spoil. Overwrites some memory.
    std::uint64_t provenErrors();

private:
    /// Makes the data to send, once. Returns as much of `range` as there is data for.
    Range prepare(Range range, std::uint64_t seed);
    /// Both return what was wrong on the far side.
    BatchResult sendUp(Range range);
    std::uint64_t fetchBack(Range range, std::uint32_t flip);

    StepRunner& runner_;
    Pattern data_;
    Range prepared_{0, 0};
    std::span<std::uint32_t> sent_;
    std::span<std::uint32_t> fetched_;
    double transferSeconds_ = 0;
};

} // namespace vrs
