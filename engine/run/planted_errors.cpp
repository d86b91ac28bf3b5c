#include "run/planted_errors.h"

#include <algorithm>

namespace vrs {

std::vector<std::uint32_t> wordsOf(const Pattern& data, Range range) {
    std::vector<std::uint32_t> words(range.bytes() / wordBytes);
    data.write(range.begin, words);
    return words;
}

PlantedSite::PlantedSite(Range buffer, LaunchShape shape, const Pattern& data, std::uint64_t seed) {
    const auto [items, vectors] = shape;
    const auto groupBytes = items * vectors * vectorBytes;
    const auto wordsPerItem = vectors * 4;
    const auto slotBytes = 2 * wordsPerItem * groupBytes;
    const auto begin =
        buffer.begin + derive(seed, 0) % std::max<std::uint64_t>(buffer.bytes() / slotBytes, 1) * slotBytes;
    range = {begin, std::min(begin + (wordsPerItem + 1) * groupBytes, buffer.end)};
    words = wordsOf(data, range);
    const auto plant = [&](std::uint64_t offset, std::uint32_t mask) {
        if (offset >= range.end || mask == 0)
            return;
        auto& word = words[(offset - range.begin) / wordBytes];
        plants.push_back({offset, word, word ^ mask});
        word ^= mask;
    };

    // Each work-item of group g gets just one wrong bit, in its word number g. With more, a comparison that is blind to
    // one word could still report that word, because another had sent the work-item into the code for errors.
    for (std::size_t group = 0; group < wordsPerItem; ++group)
        for (std::size_t item = 0; item < items; ++item)
            plant(begin + group * groupBytes + (group / 4 * items + item) * vectorBytes + group % 4 * wordBytes,
                  1U << (item + group + seed) % 32);
    // In one more group, a single vector is grossly wrong: as zeros, as ones, inverted, and in half its bits.
    const auto last = begin + wordsPerItem * groupBytes + derive(seed, 1) % (items * vectors) * vectorBytes;
    const std::array masks{data.at(last), ~data.at(last + wordBytes), ~0U, 0xAAAAAAAAU};
    for (std::size_t lane = 0; lane < masks.size(); ++lane)
        plant(last + lane * wordBytes, masks.at(lane));
}

} // namespace vrs
