#include "record/error_totals.h"

#include <algorithm>
#include <bit>
#include <numeric>

namespace vrs {

bool SeenErrors::add(const ErrorSample& sample) {
    const auto before = wrongBytes_.size();
    for (std::uint32_t byte = 0xFF; byte != 0; byte <<= 8)
        if ((sample.wrongBits() & byte) != 0)
            wrongBytes_.emplace(sample.offset, sample.expected & byte, sample.actual & byte);
    return wrongBytes_.size() > before;
}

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

ErrorTotals ErrorTotals::differenceFrom(const ErrorTotals& other) const {
    const auto distance = [](std::uint64_t a, std::uint64_t b) { return std::max(a, b) - std::min(a, b); };
    ErrorTotals difference{.words = distance(words, other.words)};
    for (unsigned bit = 0; bit < 32; ++bit) {
        difference.raised.at(bit) = distance(raised.at(bit), other.raised.at(bit));
        difference.lowered.at(bit) = distance(lowered.at(bit), other.lowered.at(bit));
        difference.words = std::max(difference.words, difference.bitsAt(bit));
    }
    return difference;
}

} // namespace vrs
