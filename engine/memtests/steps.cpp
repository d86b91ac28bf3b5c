#include "memtests/steps.h"

#include "base/quantities.h"

#include <algorithm>
#include <bit>
#include <numeric>

namespace vrs {

std::uint64_t totalBytes(const std::vector<Range>& ranges) {
    std::uint64_t bytes = 0;
    for (const auto& range : ranges)
        bytes += range.bytes();
    return bytes;
}

std::uint64_t offsetWithin(const std::vector<Range>& ranges, std::uint64_t random, std::uint64_t alignment) {
    auto position = random % totalBytes(ranges);
    auto range = ranges.begin();
    for (; position >= range->bytes(); ++range)
        position -= range->bytes();
    return (range->begin + position) / alignment * alignment;
}

bool Selection::includes(std::uint64_t offset) const {
    const auto word = offset / wordBytes;
    return kind == Kind::Masked ? (word & mask) == value : (word % 20 == value) == (kind == Kind::Twentieth);
}

Selection slice(unsigned lowBit, unsigned bitCount, std::uint64_t value) {
    return {.mask = ((std::uint64_t{1} << bitCount) - 1) << lowBit, .value = value << lowBit};
}

Selection everyTwentieth(unsigned phase) {
    return {.kind = Selection::Kind::Twentieth, .value = phase};
}

Selection allButEveryTwentieth(unsigned phase) {
    return {.kind = Selection::Kind::AllButTwentieth, .value = phase};
}

Sweep Sweep::on(Selection selection) const {
    Sweep result = *this;
    result.words = selection;
    return result;
}

Sweep Sweep::in(Range within) const {
    Sweep result = *this;
    result.range = within;
    return result;
}

Sweep Sweep::ordered(Order direction) const {
    Sweep result = *this;
    result.order = direction;
    return result;
}

Sweep Sweep::burning(std::uint32_t rounds, std::uint32_t key) const {
    Sweep result = *this;
    result.burnRounds = rounds;
    result.burnKey = key;
    return result;
}

Sweep fill(const Pattern& data) {
    return {.written = data};
}

Sweep check(const Pattern& data) {
    return {.expected = data};
}

Sweep checkAndFill(const Pattern& expected, const Pattern& written) {
    return {.expected = expected, .written = written};
}

Sweep moveBlocks(const Pattern& data, std::uint64_t blockBytes, bool upwards) {
    const auto bit = static_cast<unsigned>(std::countr_zero(blockBytes / wordBytes));
    return {.expected = data,
            .written = data.movedBy(blockBytes),
            .words = slice(bit, 1, upwards ? 0 : 1),
            .moveBytes = blockBytes};
}

Sweep invertNarrowly(const Pattern& data, unsigned firstByte, unsigned bytes) {
    return {.written = data ^ ((1U << 8 * bytes) - 1) << 8 * firstByte,
            .narrowBytes = ((1U << bytes) - 1) << firstByte};
}

Sweep compute(const Pattern& data, Logic logic) {
    return {.written = data, .logic = logic};
}

Sweep stressInTurn(std::uint64_t seed, std::uint64_t round) {
    const auto fresh = derive(seed, round);
    const auto turn = static_cast<unsigned>(round % 8);
    return turn < 4 ? fill(toggling(fresh, 4U << turn))
                    : fill(hashed(fresh)).ordered(turn == 4 ? Order::Scattered : Order::Ascending);
}

Steps rounds(const std::vector<Pattern>& patterns, Order order) {
    Steps steps{fill(patterns.front()).ordered(order)};
    for (std::size_t i = 1; i < patterns.size(); ++i)
        steps.emplace_back(checkAndFill(patterns[i - 1], patterns[i]).ordered(order));
    steps.emplace_back(check(patterns.back()).ordered(order));
    return steps;
}

std::optional<Pattern> contentsAfter(const Steps& steps, std::optional<Pattern> before) {
    for (const auto& step : steps)
        if (const auto* sweep = std::get_if<Sweep>(&step))
            before = sweep->written ? sweep->written : sweep->expected;
    return before;
}

Steps operator+(Steps first, const Steps& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

double estimatedTraffic(const Steps& steps, std::uint64_t memoryBytes) {
    double traffic = 0;
    for (const auto& step : steps) {
        if (const auto* sweep = std::get_if<Sweep>(&step)) {
            const auto bytes = std::min(sweep->range.end, memoryBytes) - std::min(sweep->range.begin, memoryBytes);
            const int directions = (sweep->expected ? 1 : 0) + (sweep->written ? 1 : 0);
            const double share = sweep->words.kind == Selection::Kind::Masked
                                     ? 1.0 / (1 << std::popcount(sweep->words.mask))
                                 : sweep->words.kind == Selection::Kind::Twentieth ? 0.05
                                                                                   : 0.95;
            traffic += static_cast<double>(bytes) * directions * share;
        }
    }
    return traffic;
}

double waitSeconds(const Steps& steps) {
    double seconds = 0;
    for (const auto& step : steps)
        if (const auto* wait = std::get_if<Wait>(&step))
            seconds += wait->seconds;
        else if (const auto* heat = std::get_if<Heat>(&step))
            seconds = std::accumulate(heat->gaps.begin(), heat->gaps.end(), seconds + heat->seconds);
    return seconds;
}

} // namespace vrs
