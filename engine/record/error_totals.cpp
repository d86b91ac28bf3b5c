#include "record/error_totals.h"

#include <bit>
#include <numeric>

namespace vrs {

std::uint64_t ErrorTotals::bits() const {
    return std::accumulate(raised.begin(), raised.end(),
                           std::accumulate(lowered.begin(), lowered.end(), std::uint64_t{0}));
}

void ErrorTotals::add(const ErrorSample& sample, std::uint64_t regionBytes) {
    const auto wrong = sample.expected ^ sample.actual;
    ++words;
    ++regions[static_cast<std::uint32_t>(sample.offset / regionBytes)];
    wideWords += isWide(wrong) ? 1 : 0;
    for (auto left = wrong; left != 0; left &= left - 1) {
        const auto bit = std::countr_zero(left);
        ++((sample.actual >> bit & 1) != 0 ? raised : lowered).at(bit);
    }
}

ErrorTotals& ErrorTotals::operator+=(const ErrorTotals& other) {
    words += other.words;
    wideWords += other.wideWords;
    for (unsigned bit = 0; bit < 32; ++bit) {
        raised.at(bit) += other.raised.at(bit);
        lowered.at(bit) += other.lowered.at(bit);
    }
    for (const auto& [region, count] : other.regions)
        regions[region] += count;
    return *this;
}

std::optional<ErrorTotals> ErrorTotals::beyond(const ErrorTotals& part) const {
    ErrorTotals rest = *this;
    bool holdsAll = true;
    const auto take = [&](std::uint64_t& count, std::uint64_t amount) {
        holdsAll = holdsAll && count >= amount;
        count -= amount;
    };
    take(rest.words, part.words);
    take(rest.wideWords, part.wideWords);
    for (unsigned bit = 0; bit < 32; ++bit) {
        take(rest.raised.at(bit), part.raised.at(bit));
        take(rest.lowered.at(bit), part.lowered.at(bit));
    }
    for (const auto& [region, count] : part.regions)
        take(rest.regions[region], count);
    std::erase_if(rest.regions, [](const auto& region) { return region.second == 0; });
    return holdsAll ? std::optional(rest) : std::nullopt;
}

} // namespace vrs
