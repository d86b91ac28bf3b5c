#include "memtests/pattern.h"

#include "base/quantities.h"

#include <bit>
#include <utility>

namespace vrs {
namespace {

constexpr std::uint32_t firstMultiplier = 0x9E3779B1;
constexpr std::uint32_t secondMultiplier = 0xA54FF53B;
constexpr std::array<std::uint32_t, 4> laneMultipliers{0x6A09E667, 0xBB67AE85, 0x3C6EF373, 0x510E527F};
constexpr std::uint64_t hashSpanBytes = vectorBytes << 32;

std::uint32_t unscramble(std::uint32_t x) {
    x ^= (x >> 13) ^ (x >> 26);
    x *= inverseOf(secondMultiplier);
    x ^= (x >> 15) ^ (x >> 30);
    return x * inverseOf(firstMultiplier);
}

} // namespace

// Newton's iteration doubles the number of right bits each time.
std::uint32_t inverseOf(std::uint32_t odd) {
    std::uint32_t inverse = odd;
    for (int i = 0; i < 4; ++i)
        inverse *= 2 - odd * inverse;
    return inverse;
}

std::uint32_t scramble(std::uint32_t x) {
    x *= firstMultiplier;
    x ^= x >> 15;
    x *= secondMultiplier;
    return x ^ (x >> 13);
}

Pattern Pattern::operator^(std::uint32_t mask) const {
    Pattern result = *this;
    for (auto& word : result.words)
        word ^= mask;
    return result;
}

Pattern Pattern::movedBy(std::uint64_t bytes) const {
    Pattern result = *this;
    result.addressBits ^= static_cast<std::uint32_t>(bytes / vectorBytes);
    return result;
}

Pattern Pattern::localTo(std::uint64_t offset) const {
    if (kind == Kind::Repeat || kind == Kind::Walking)
        return *this;
    const auto spanBytes = kind == Kind::Address ? wordBytes << 32 : hashSpanBytes;
    return *this ^ scramble(static_cast<std::uint32_t>(offset / spanBytes));
}

std::uint32_t Pattern::at(std::uint64_t offset) const {
    const auto word = static_cast<std::uint32_t>(offset / wordBytes);
    const auto vector = static_cast<std::uint32_t>(offset / vectorBytes);
    const auto own = localTo(offset).words.at(word % 4);
    switch (kind) {
    case Kind::Hashed: {
        const auto spread = scramble(vector ^ addressBits ^ key) * laneMultipliers.at(word % 4);
        return spread ^ (spread >> 16) ^ own;
    }
    case Kind::Walking:
        return std::rotl(own, static_cast<int>(word % 32));
    case Kind::Address:
        return word ^ own;
    case Kind::Toggling:
        return own ^ scramble((vector >> 2) ^ key) ^ ((vector & addressBits) != 0 ? ~0U : 0U);
    default:
        return own;
    }
}

void Pattern::write(std::uint64_t offset, std::span<std::uint32_t> into) const {
    for (auto& word : into)
        word = at(std::exchange(offset, offset + wordBytes));
}

std::optional<std::uint64_t> Pattern::homeOf(std::uint32_t value, std::uint64_t foundAt,
                                             std::uint64_t endOffset) const {
    const auto lane = foundAt / wordBytes % 4;
    for (std::uint64_t span = 0; kind == Kind::Hashed && span < endOffset; span += hashSpanBytes) {
        const auto spread = value ^ localTo(span).words.at(lane);
        const auto vector = unscramble((spread ^ (spread >> 16)) * inverseOf(laneMultipliers.at(lane)));
        const auto home = span + (vector ^ addressBits ^ key) * vectorBytes + lane * wordBytes;
        if (home < endOffset && home != foundAt)
            return home;
    }
    return std::nullopt;
}

std::uint64_t derive(std::uint64_t seed, std::uint64_t branch) {
    std::uint64_t x = seed + (branch + 1) * 0x9E3779B97F4A7C15;
    for (int round = 0; round < 3; ++round)
        x = (x ^ (x >> 31)) * 0xD1342543DE82EF95;
    return x ^ (x >> 32);
}

Pattern solid(std::uint32_t word) {
    return alternating(word, word);
}

Pattern alternating(std::uint32_t evenWord, std::uint32_t oddWord) {
    return {.words = {evenWord, oddWord, evenWord, oddWord}};
}

Pattern hashed(std::uint64_t seed) {
    const auto part = [seed](std::uint64_t branch) { return static_cast<std::uint32_t>(derive(seed, branch)); };
    return {.kind = Pattern::Kind::Hashed, .key = part(0), .words = {part(1), part(2), part(3), part(4)}};
}

Pattern walkingOne(unsigned shift) {
    return Pattern{.kind = Pattern::Kind::Walking} ^ (1U << shift);
}

Pattern ownAddress() {
    return {.kind = Pattern::Kind::Address};
}

Pattern toggling(std::uint64_t seed, unsigned beatBytes) {
    Pattern pattern{.kind = Pattern::Kind::Toggling, .key = hashed(seed).key, .addressBits = beatBytes / 16};
    for (unsigned lane = 0; lane < 4; ++lane)
        pattern.words.at(lane) = (lane * 4 & beatBytes) != 0 ? ~0U : 0U;
    return pattern;
}

} // namespace vrs
