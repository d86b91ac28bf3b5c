#include "diagnosis/chance.h"

#include <algorithm>
#include <cmath>

namespace vrs {
namespace {

double logCombinations(std::uint64_t all, std::uint64_t chosen) {
    double sum = 0;
    for (std::uint64_t i = 0; i < std::min(chosen, all - chosen); ++i)
        sum += std::log(static_cast<double>(all - i) / static_cast<double>(i + 1));
    return sum;
}

} // namespace

double chanceOfAtLeast(std::uint64_t hits, std::uint64_t tries, double probability) {
    if (hits == 0 || probability >= 1)
        return 1;
    if (hits > tries || probability <= 0)
        return 0;
    double logTerm = logCombinations(tries, hits) + static_cast<double>(hits) * std::log(probability) +
                     static_cast<double>(tries - hits) * std::log1p(-probability);
    double sum = std::exp(logTerm);
    for (auto k = hits; k < tries; ++k) {
        logTerm +=
            std::log(static_cast<double>(tries - k) / static_cast<double>(k + 1) * probability / (1 - probability));
        sum += std::exp(logTerm);
    }
    return std::min(sum, 1.0);
}

double chanceOfAtLeast(std::uint64_t events, double expected) {
    // Past so many events, only how far they are above what was expected matters.
    constexpr std::uint64_t mostEvents = 100;
    constexpr std::uint64_t tries = 1000;
    const auto counted = std::min(events, mostEvents);
    return events == 0 ? 1
                       : chanceOfAtLeast(counted, tries,
                                         expected * static_cast<double>(counted) / static_cast<double>(events * tries));
}

double combinations(std::uint64_t all, std::uint64_t chosen) {
    return std::exp(logCombinations(all, chosen));
}

} // namespace vrs
