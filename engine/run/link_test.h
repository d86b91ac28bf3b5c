#pragma once

#include "opencl/executor.h"

namespace vrs {

class StepRunner;

/// The words that differ between what was sent and what came back, as errors of the link. All should differ by `flip`.
PartErrors spoiltWords(std::span<const std::uint32_t> sent, std::span<const std::uint32_t> back,
                       std::uint32_t flip = 0);

/// Tests the link. A wrong word is its fault only if the same data is right when it never leaves the card.
class LinkTest {
public:
    explicit LinkTest(StepRunner& runner) : runner_(runner) {}

    void run(const Transfer& transfer, const Destination& to, std::uint64_t seed);
    /// For the self-check: plants one wrong word in a little of the range. Returns by how many words the two directions
    /// are from reporting just that one.
    std::uint64_t misreportsOfPlantedWord(Range range, std::uint64_t seed);
    /// After counters that make no sense: the words that the link can be shown to spoil. Overwrites some memory.
    PartErrors provenErrors();

private:
    /// Makes the data to send, once. Returns as much of `range` as there is data for.
    Range prepare(Range range, std::uint64_t seed);
    /// Both return what was wrong on the far side.
    ErrorsFound sendUp(Range range);
    PartErrors fetchBack(Range range, std::uint32_t flip);

    StepRunner& runner_;
    Pattern data_;
    Range prepared_{0, 0};
    std::span<std::uint32_t> sent_;
    std::span<std::uint32_t> fetched_;
    double transferSeconds_ = 0;
};

} // namespace vrs
