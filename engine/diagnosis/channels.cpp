#include "diagnosis/channels.h"

#include "base/median.h"
#include "base/quantities.h"
#include "diagnosis/chance.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>
#include <numeric>

namespace vrs {
namespace {

// The H100 shows 1.9 times; anything under this is noise.
constexpr double leastContention = 1.3;
constexpr std::size_t leastChannels = 4;
constexpr std::size_t leastOffsetsPerChannel = 5;
constexpr double leastAgreement = 0.97;

// Other work on the card only ever adds time, so a slow reading stands only if it is slow three times.
std::map<std::uint64_t, double> slowerThan(double limit, std::uint64_t offset, Offsets others,
                                           const ContentionTimer& timer) {
    std::map<std::uint64_t, double> slow;
    constexpr int mostAttempts = 3;
    for (int attempt = 0; attempt < mostAttempts && !others.empty(); ++attempt) {
        const auto times = timer(offset, others);
        slow.clear();
        for (std::size_t i = 0; i < others.size(); ++i)
            if (times.at(i) > limit)
                slow[others[i]] = times[i];
        std::erase_if(others, [&](auto other) { return !slow.contains(other); });
    }
    return slow;
}

// The time above which two offsets share a channel.
std::optional<double> contentionLimit(const Offsets& random, const ContentionTimer& timer) {
    const Offsets others(random.begin() + 1, random.end());
    // The first launches bring the clocks up.
    timer(random.front(), others);
    const double usual = medianOf(timer(random.front(), others)).value_or(0);
    std::vector<double> slow;
    for (const auto& [offset, time] : slowerThan(leastContention * usual, random.front(), others, timer))
        slow.push_back(time);
    return usual > 0 && !slow.empty() ? std::optional((usual + *medianOf(slow)) / 2) : std::nullopt;
}

// Each channel starts with the offset against which the others were timed. Empty if there are too many.
std::vector<Offsets> sortOnce(Offsets left, std::size_t mostExpected, double limit, const ContentionTimer& timer) {
    std::vector<Offsets> channels;
    while (!left.empty()) {
        if (channels.size() == mostExpected)
            return {};
        auto& channel = channels.emplace_back(1, left.front());
        left.erase(left.begin());
        const auto members = slowerThan(limit, channel.front(), left, timer);
        std::ranges::copy_if(left, std::back_inserter(channel), [&](auto offset) { return members.contains(offset); });
        std::erase_if(left, [&](auto offset) { return members.contains(offset); });
    }
    return channels;
}

// Pearson's statistic is near 1 for each channel if all are equally likely.
bool isBalanced(const std::vector<std::uint64_t>& sizes) {
    const auto channels = static_cast<double>(sizes.size());
    const double mean = std::accumulate(sizes.begin(), sizes.end(), 0.0) / channels;
    double statistic = 0;
    for (const auto size : sizes)
        statistic += std::pow(static_cast<double>(size) - mean, 2) / mean;
    constexpr double mostDeviations = 6;
    return statistic <= channels + mostDeviations * std::sqrt(2 * channels);
}

std::uint64_t sumOf(const std::vector<std::uint64_t>& counts) {
    return std::accumulate(counts.begin(), counts.end(), std::uint64_t{0});
}

} // namespace

std::vector<Offsets> sortIntoChannels(const Offsets& offsets, const ContentionTimer& timer) {
    const auto limit = contentionLimit(offsets, timer);
    return limit ? sortOnce(offsets, offsets.size() / leastOffsetsPerChannel, *limit, timer) : std::vector<Offsets>();
}

std::vector<std::uint64_t> countByChannel(const Offsets& random, const Offsets& places, const ContentionTimer& timer) {
    const auto limit = contentionLimit(random, timer);
    if (!limit)
        return {};
    auto all = places;
    all.insert(all.begin(), random.begin(), random.end());
    const auto mostExpected = random.size() / leastOffsetsPerChannel;
    const auto first = sortOnce(all, mostExpected, *limit, timer);
    if (first.size() < leastChannels)
        return {};

    // In reverse order, each channel is found from another member.
    std::ranges::reverse(all);
    const auto second = sortOnce(all, mostExpected, *limit, timer);
    std::map<std::uint64_t, std::size_t> channelInSecond;
    for (std::size_t channel = 0; channel < second.size(); ++channel)
        for (const auto offset : second[channel])
            channelInSecond[offset] = channel;
    if (second.size() != first.size())
        return {};

    std::vector<std::uint64_t> randomByChannel(first.size());
    std::vector<std::uint64_t> placesByChannel(first.size());
    for (std::size_t channel = 0; channel < first.size(); ++channel)
        for (const auto offset : first[channel])
            if (channelInSecond[offset] == channelInSecond[first[channel].front()])
                ++(std::ranges::count(places, offset) > 0 ? placesByChannel : randomByChannel)[channel];
    const bool sameTwice = ratio(sumOf(randomByChannel) + sumOf(placesByChannel), all.size()) >= leastAgreement;
    // The channels have no order of their own.
    std::ranges::sort(placesByChannel, std::greater());
    return sameTwice && isBalanced(randomByChannel) ? placesByChannel : std::vector<std::uint64_t>();
}

// A card has at least four chips, so one chip serves a quarter of the channels at most. A tenth may be strays.
std::optional<Concentration> concentrationOf(std::vector<std::uint64_t> placesByChannel) {
    std::ranges::sort(placesByChannel, std::greater());
    const auto all = sumOf(placesByChannel);
    Concentration found;
    // One chip serves at most a quarter of the channels, and a tenth of the places may be strays.
    const auto mostChannelsOfChip = placesByChannel.size() / 4;
    const auto leastPlaces = all - all / 10;
    while (found.channels < mostChannelsOfChip && found.places < leastPlaces)
        found.places += placesByChannel[found.channels++];
    found.chance = combinations(placesByChannel.size(), found.channels) *
                   chanceOfAtLeast(found.places, all, ratio(found.channels, placesByChannel.size()));
    return found.places >= leastPlaces && found.chance <= mostChanceOfBlame ? std::optional(found) : std::nullopt;
}

std::optional<Concentration> spreadOf(const std::vector<std::uint64_t>& placesByChannel) {
    constexpr std::uint64_t leastPlaces = 16;
    constexpr double leastShareOfRandomReach = 0.7;
    const auto channels = static_cast<double>(placesByChannel.size());
    const Concentration spread{placesByChannel.size() - std::ranges::count(placesByChannel, 0U),
                               sumOf(placesByChannel)};
    const double randomReach = channels * (1 - std::pow(1 - 1 / channels, static_cast<double>(spread.places)));
    return spread.places >= leastPlaces && std::ranges::max(placesByChannel) * 2 < spread.places &&
                   static_cast<double>(spread.channels) >= leastShareOfRandomReach * randomReach
               ? std::optional(spread)
               : std::nullopt;
}

} // namespace vrs
