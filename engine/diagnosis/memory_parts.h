// Which offsets share a part of the memory system: a slice of the cache, and the channel behind it. Reads of one word
// queue at its slice, so two words of one slice take about twice as long as two words of different ones.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

namespace vrs {

using Offsets = std::vector<std::uint64_t>;
/// How long it takes to read `offset` and each of `others` at the same time, over and over.
using ContentionTimer = std::function<std::vector<double>(std::uint64_t offset, const Offsets& others)>;

/// Sorts random offsets into their parts, and `places` with them. Returns how many of `places` each part serves; empty
/// unless the parts are of like size and come out the same twice.
std::vector<std::uint64_t> countByPart(const Offsets& random, const Offsets& places, const ContentionTimer& timer);
/// The first of these steps alone, for the benchmark: the offsets, grouped by part.
std::vector<Offsets> sortIntoParts(const Offsets& offsets, const ContentionTimer& timer);

/// Most of the failing places lie in a few parts.
struct Concentration {
    std::uint64_t parts = 0;
    std::uint64_t places = 0;
    /// That places picked at random would crowd together so much.
    double chance = 1;
};

std::optional<Concentration> concentrationOf(std::vector<std::uint64_t> placesByPart);
/// True if there are enough places to tell, and they reach about as many parts as random ones would.
bool isSpread(const std::vector<std::uint64_t>& placesByPart);

} // namespace vrs
