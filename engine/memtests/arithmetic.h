#pragma once

#include <cstddef>
#include <cstdint>

namespace vrs {

/// What a work-group of the kernel `calculate` must come to.
std::uint32_t arithmeticAnswer(std::uint32_t key, std::size_t groupSize, std::uint32_t rounds, bool withDoubles);

} // namespace vrs
