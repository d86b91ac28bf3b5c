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
    if (std::popcount(wrong) > 8) {
        ++wideWords;
        zeroWords += sample.actual == 0 ? 1 : 0;
        onesWords += sample.actual == ~0U ? 1 : 0;
    }
    for (unsigned bit = 0; bit < 32; ++bit) {
        raised.at(bit) += (wrong & sample.actual) >> bit & 1;
        lowered.at(bit) += (wrong & sample.expected) >> bit & 1;
    }
}

ErrorTotals& ErrorTotals::operator+=(const ErrorTotals& other) {
    words += other.words;
    wideWords += other.wideWords;
    zeroWords += other.zeroWords;
    onesWords += other.onesWords;
    for (unsigned bit = 0; bit < 32; ++bit) {
        raised.at(bit) += other.raised.at(bit);
        lowered.at(bit) += other.lowered.at(bit);
    }
    for (const auto& [region, count] : other.regions)
        regions[region] += count;
    return *this;
}

} // namespace vrs
