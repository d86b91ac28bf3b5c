// Which offsets share a memory channel. Reads of one word queue at the slice of the cache in front of its channel, so
// two words of one channel take about twice as long as two words of different ones.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

namespace vrs {

using Offsets = std::vector<std::uint64_t>;
/// How long it takes to read `offset` and each of `others` at the same time, over and over.
using ContentionTimer = std::function<std::vector<double>(std::uint64_t offset, const Offsets& others)>;

/// Sorts random offsets into their channels, and `places` with them. Returns how many of `places` each channel serves;
/// empty unless the channels are of like size and come out the same twice.
std::vector<std::uint64_t> countByChannel(const Offsets& random, const Offsets& places, const ContentionTimer& timer);
/// The first of these steps alone, for the benchmark: the offsets, grouped by channel.
std::vector<Offsets> sortIntoChannels(const Offsets& offsets, const ContentionTimer& timer);

/// So many of the failing places lie in so many of the channels.
struct Concentration {
    std::uint64_t channels = 0;
    std::uint64_t places = 0;
    /// That places picked at random would crowd together so much.
    double chance = 1;
};

/// Empty unless most of the places lie in a few channels.
std::optional<Concentration> concentrationOf(std::vector<std::uint64_t> placesByChannel);
/// Empty unless there are enough places to tell, and they reach about as many channels as random ones would.
std::optional<Concentration> spreadOf(const std::vector<std::uint64_t>& placesByChannel);

} // namespace vrs
