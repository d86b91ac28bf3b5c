#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace vrs {

/// Bits that travel together between a memory chip and the GPU.
struct DataLine {
    /// A 16-bit channel carries bits b and b + 16 of a word on one wire, and so two bytes of a word in one byte lane.
    enum Kind { Bit, Pair, Byte, Bridged };
    Kind kind = Bit;
    std::uint32_t mask = 0;
    std::uint64_t errors = 0;
    std::uint64_t allErrors = 0;
    /// That errors in random bits would crowd into some line of this kind so much.
    double chance = 1;
};

/// The lines into which these independent errors, each given by its wrong bits, crowd more than luck would have it.
/// It removes the errors that they explain.
std::vector<DataLine> takeDataLines(std::vector<std::uint32_t>& errors);
/// The same for a few bits, in any positions, that fail together.
std::optional<DataLine> takeBridgedLines(std::vector<std::uint32_t>& errors);

} // namespace vrs
