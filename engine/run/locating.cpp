#include "run/locating.h"

#include <algorithm>
#include <map>

namespace vrs {

std::vector<std::uint64_t> locateInChannels(Executor& executor, const Offsets& failing, std::uint64_t seed,
                                            const std::function<std::uint64_t()>& randomOffset,
                                            const std::function<double()>& secondsLeft) {
    constexpr std::size_t randomOffsets = 768;
    constexpr std::size_t mostSpots = 256;
    constexpr std::size_t leastSpots = 3;
    // Neighbouring errors share their channel whatever is wrong, so each 4 KiB counts once.
    std::map<std::uint64_t, std::uint64_t> spots;
    for (const auto offset : failing)
        spots.emplace(derive(seed, offset / (4 * KiB)), offset);
    if (spots.size() < leastSpots)
        return {};
    Offsets places;
    for (auto spot = spots.begin(); spot != spots.end() && places.size() < mostSpots; ++spot)
        if (std::ranges::any_of(executor.buffers(), [&](Range b) { return spot->second - b.begin < b.bytes(); }))
            places.push_back(spot->second);
    Offsets random;
    while (random.size() < randomOffsets)
        if (const auto offset = randomOffset();
            std::ranges::count(random, offset) + std::ranges::count(places, offset) == 0)
            random.push_back(offset);
    return countByChannel(random, places, [&](std::uint64_t offset, const Offsets& others) {
        // Without timings no channels are found.
        return secondsLeft() > 0.5 ? executor.timeContention(offset, others) : std::vector<double>(others.size());
    });
}

} // namespace vrs
