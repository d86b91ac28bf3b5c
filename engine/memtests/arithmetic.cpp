#include "memtests/arithmetic.h"

#include "memtests/pattern.h"

#include <bit>
#include <numeric>
#include <vector>

namespace vrs {
namespace {

// These give numbers from 1 to 2, or with `doubled` from 2 to 4, so that nothing overflows or underflows.
float floatFrom(std::uint32_t fraction, bool doubled = false) {
    return std::bit_cast<float>((fraction & 0x007FFFFFU) | (doubled ? 0x40000000U : 0x3F800000U));
}

double doubleFrom(std::uint64_t fraction, bool doubled = false) {
    return std::bit_cast<double>(fraction << 12 >> 12 | (doubled ? 0x4000000000000000U : 0x3FF0000000000000U));
}

std::uint32_t nextState(std::uint32_t state, std::uint32_t round, bool withDoubles) {
    state = scramble(state + round) ^ static_cast<std::uint32_t>(std::uint64_t{state} * 0xC2B2AE35U >> 32);
    const float factor = floatFrom(state >> 9);
    const auto product = std::bit_cast<std::uint32_t>(factor * floatFrom(state));
    state += product ^ std::bit_cast<std::uint32_t>(factor + floatFrom(product, true));
    if (!withDoubles || round % 8 != 0)
        return state;
    const auto bits = std::uint64_t{state} << 32 | scramble(state);
    const double wide = doubleFrom(bits >> 12);
    const auto square = std::bit_cast<std::uint64_t>(wide * doubleFrom(~bits >> 12));
    const auto sum = square ^ std::bit_cast<std::uint64_t>(wide + doubleFrom(square, true));
    return state + static_cast<std::uint32_t>(sum ^ sum >> 32);
}

} // namespace

std::uint32_t arithmeticAnswer(std::uint32_t key, std::size_t groupSize, std::uint32_t rounds, bool withDoubles) {
    std::uint32_t sum = 0;
    for (std::uint32_t item = 0; item < groupSize; ++item) {
        auto state = scramble(item ^ key);
        for (std::uint32_t round = 0; round < rounds; ++round)
            state = nextState(state, round, withDoubles);
        sum += state;
    }
    return sum;
}

std::uint32_t burnAnswer(std::uint32_t key, std::size_t vectors, std::uint32_t rounds) {
    constexpr std::uint32_t multiplier = 0x2C9277B5;
    std::vector<std::uint32_t> states(4 * vectors);
    for (std::uint32_t i = 0; i < states.size(); ++i)
        states[i] = scramble(i / 4 ^ key) * (i % 4 * 2 + 1);
    for (std::uint32_t round = 0; round < rounds; ++round)
        for (auto& state : states) {
            state = state * multiplier + std::bit_cast<std::uint32_t>(floatFrom(state) * floatFrom(state));
            state = state * multiplier + std::bit_cast<std::uint32_t>(floatFrom(state) - 0.75F);
        }
    return std::accumulate(states.begin(), states.end(), 0U);
}

} // namespace vrs
