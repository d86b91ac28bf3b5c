#include "diagnosis/memory_parts.h"

#include "base/quantities.h"
#include "diagnosis/chance.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace vrs {
namespace {

// The H100 shows 1.9 times; anything under this is noise.
constexpr double leastContention = 1.3;
constexpr std::size_t leastParts = 4;
constexpr std::size_t leastOffsetsPerPart = 5;
constexpr double leastAgreement = 0.97;
constexpr double mostChanceOfCrowding = 1e-3;

double medianOf(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

// Other work on the card only ever adds time, so a slow reading stands only if it is slow three times.
std::map<std::uint64_t, double> slowerThan(double limit, std::uint64_t offset, Offsets others,
                                           const ContentionTimer& timer) {
    std::map<std::uint64_t, double> slow;
    for (int attempt = 0; attempt < 3 && !others.empty(); ++attempt) {
        const auto times = timer(offset, others);
        slow.clear();
        for (std::size_t i = 0; i < others.size(); ++i)
            if (times.at(i) > limit)
                slow[others[i]] = times[i];
        std::erase_if(others, [&](auto other) { return !slow.contains(other); });
    }
    return slow;
}

// The time above which two offsets share a part.
std::optional<double> contentionLimit(const Offsets& random, const ContentionTimer& timer) {
    const Offsets others(random.begin() + 1, random.end());
    // The first launches bring the clocks up.
    timer(random.front(), others);
    const double usual = medianOf(timer(random.front(), others));
    std::vector<double> slow;
    for (const auto& [offset, time] : slowerThan(leastContention * usual, random.front(), others, timer))
        slow.push_back(time);
    return usual > 0 && !slow.empty() ? std::optional((usual + medianOf(slow)) / 2) : std::nullopt;
}

// Each part starts with the offset against which the others were timed. Empty if there are too many.
std::vector<Offsets> sortOnce(Offsets left, std::size_t mostParts, double limit, const ContentionTimer& timer) {
    std::vector<Offsets> parts;
    while (!left.empty()) {
        if (parts.size() == mostParts)
            return {};
        auto& part = parts.emplace_back(1, left.front());
        left.erase(left.begin());
        const auto members = slowerThan(limit, part.front(), left, timer);
        std::ranges::copy_if(left, std::back_inserter(part), [&](auto offset) { return members.contains(offset); });
        std::erase_if(left, [&](auto offset) { return members.contains(offset); });
    }
    return parts;
}

// Pearson's statistic is near 1 for each part if all are equally likely.
bool isBalanced(const std::vector<std::uint64_t>& sizes) {
    const auto parts = static_cast<double>(sizes.size());
    const double mean = std::accumulate(sizes.begin(), sizes.end(), 0.0) / parts;
    double statistic = 0;
    for (const auto size : sizes)
        statistic += std::pow(static_cast<double>(size) - mean, 2) / mean;
    return statistic <= parts + 6 * std::sqrt(2 * parts);
}

std::uint64_t sumOf(const std::vector<std::uint64_t>& counts) {
    return std::accumulate(counts.begin(), counts.end(), std::uint64_t{0});
}

} // namespace

std::vector<Offsets> sortIntoParts(const Offsets& offsets, const ContentionTimer& timer) {
    const auto limit = contentionLimit(offsets, timer);
    return limit ? sortOnce(offsets, offsets.size() / leastOffsetsPerPart, *limit, timer) : std::vector<Offsets>();
}

std::vector<std::uint64_t> countByPart(const Offsets& random, const Offsets& places, const ContentionTimer& timer) {
    const auto limit = contentionLimit(random, timer);
    if (!limit)
        return {};
    auto all = places;
    all.insert(all.begin(), random.begin(), random.end());
    const auto mostParts = random.size() / leastOffsetsPerPart;
    const auto first = sortOnce(all, mostParts, *limit, timer);
    if (first.size() < leastParts)
        return {};

    // In reverse order, each part is found from another member.
    std::ranges::reverse(all);
    const auto second = sortOnce(all, mostParts, *limit, timer);
    std::map<std::uint64_t, std::size_t> partInSecond;
    for (std::size_t part = 0; part < second.size(); ++part)
        for (const auto offset : second[part])
            partInSecond[offset] = part;
    if (second.size() != first.size())
        return {};

    std::vector<std::uint64_t> randomByPart(first.size());
    std::vector<std::uint64_t> placesByPart(first.size());
    for (std::size_t part = 0; part < first.size(); ++part)
        for (const auto offset : first[part])
            if (partInSecond[offset] == partInSecond[first[part].front()])
                ++(std::ranges::count(places, offset) > 0 ? placesByPart : randomByPart)[part];
    const bool sameTwice = ratio(sumOf(randomByPart) + sumOf(placesByPart), all.size()) >= leastAgreement;
    // The parts have no order of their own.
    std::ranges::sort(placesByPart, std::greater());
    return sameTwice && isBalanced(randomByPart) ? placesByPart : std::vector<std::uint64_t>();
}

// A card has at least four chips, so one chip serves a quarter of the parts at most. A tenth may be strays.
std::optional<Concentration> concentrationOf(std::vector<std::uint64_t> placesByPart) {
    std::ranges::sort(placesByPart, std::greater());
    const auto all = sumOf(placesByPart);
    Concentration found;
    while (found.parts < placesByPart.size() / 4 && found.places < all - all / 10)
        found.places += placesByPart[found.parts++];
    found.chance = combinations(placesByPart.size(), found.parts) *
                   chanceOfAtLeast(found.places, all, ratio(found.parts, placesByPart.size()));
    return found.places >= all - all / 10 && found.chance <= mostChanceOfCrowding ? std::optional(found) : std::nullopt;
}

bool isSpread(const std::vector<std::uint64_t>& placesByPart) {
    const auto parts = static_cast<double>(placesByPart.size());
    const auto all = sumOf(placesByPart);
    const auto reached = std::ranges::count_if(placesByPart, [](auto places) { return places > 0; });
    return all >= 16 && std::ranges::max(placesByPart) * 2 < all &&
           static_cast<double>(reached) >= 0.7 * parts * (1 - std::pow(1 - 1 / parts, static_cast<double>(all)));
}

} // namespace vrs
