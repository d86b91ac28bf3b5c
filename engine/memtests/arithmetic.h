#pragma once

#include <cstddef>
#include <cstdint>

namespace vrs {

/// What a work-group of the kernel `calculate` must come to.
std::uint32_t arithmeticAnswer(std::uint32_t key, std::size_t groupSize, std::uint32_t rounds, bool withDoubles);

/// The same for the kernel `heat`, whose group has so many vectors.
std::uint32_t burnAnswer(std::uint32_t key, std::size_t vectors, std::uint32_t rounds);

} // namespace vrs
