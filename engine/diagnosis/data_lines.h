#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace vrs {

/// Bits that travel together between a memory chip and the GPU.
struct DataLine {
    /// A 16-bit channel carries bits b and b + 16 of a word on one wire.
    enum Kind { Bit, Pair, Byte };
    Kind kind = Bit;
    std::uint32_t mask = 0;
    std::uint64_t errors = 0;
    /// That errors in random bits would crowd into some line of this kind so much.
    double chance = 1;
};

/// The line that best explains these independent errors, each given by its wrong bits. Empty if luck could.
std::optional<DataLine> findDataLine(const std::vector<std::uint32_t>& errors);

} // namespace vrs
