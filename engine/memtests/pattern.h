#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

namespace vrs {

/// Test data: a pure function of a word's 64-bit logical offset. kernels/patterns.cl is the device's twin.
struct Pattern {
    enum class Kind { Repeat, Hashed, Walking, Address, Toggling };
    Kind kind = Kind::Repeat;
    std::uint32_t key = 0;
    std::uint32_t addressBits = 0;
    std::array<std::uint32_t, 4> words{};

    Pattern operator^(std::uint32_t mask) const;
    Pattern operator~() const { return *this ^ ~0U; }

    /// The same data after each block has changed places with the one `bytes` (a power of two) away.
    [[nodiscard]] Pattern movedBy(std::uint64_t bytes) const;
    /// The form that a kernel needs near `offset`, since it sees only 32 bits of the address.
    [[nodiscard]] Pattern localTo(std::uint64_t offset) const;
    [[nodiscard]] std::uint32_t at(std::uint64_t offset) const;
    /// The words from `offset` on.
    void write(std::uint64_t offset, std::span<std::uint32_t> into) const;
    /// Another offset below `endOffset`, in the same place of its vector, where hashed data has this value.
    [[nodiscard]] std::optional<std::uint64_t> homeOf(std::uint32_t value, std::uint64_t foundAt,
                                                      std::uint64_t endOffset) const;
};

/// Mixes the bits of a word, as the kernels' function of the same name does. No two words give the same result.
std::uint32_t scramble(std::uint32_t x);
/// What undoes a multiplication by an odd number.
std::uint32_t inverseOf(std::uint32_t odd);
/// An independent seed for each `branch`.
std::uint64_t derive(std::uint64_t seed, std::uint64_t branch);

Pattern solid(std::uint32_t word);
Pattern alternating(std::uint32_t evenWord, std::uint32_t oddWord);
/// Different at every address, and incompressible.
Pattern hashed(std::uint64_t seed);
/// One set bit, at (word index + shift) mod 32.
Pattern walkingOne(unsigned shift);
Pattern ownAddress();
/// A random word for each 64 bytes, complemented every `beatBytes` (4, 8, 16 or 32).
Pattern toggling(std::uint64_t seed, unsigned beatBytes);

} // namespace vrs
