#include "preparation/residency.h"

#include <algorithm>
#include <cmath>

namespace vrs {
namespace {

// System RAM fills at about the link's speed, which a busy computer can make us measure too low.
constexpr double leastTimesLink = 2;
// Some cards' own memory is not that much faster than their link. It is enough to be past what any such link can do.
constexpr double leastTimesCeiling = 1.15;
constexpr double leastTimesLinkPastCeiling = 1.3;
// The slow half GiB of a GTX 970 is its own, at a seventh of the speed of the rest.
constexpr double leastShareOfFastest = 0.1;
constexpr double roundTripsPerTiming = 16;
constexpr unsigned mostFills = 256;
// A wait can end one tick of Windows' timer late, which is 16 ms. That is a quarter of this.
constexpr double leastSecondsToTrust = 0.064;

} // namespace

unsigned fillsToTime(std::uint64_t bufferBytes, const Probe& probe) {
    const double bytes = roundTripsPerTiming * probe.roundTripSeconds * probe.linkBytesPerSecond;
    return static_cast<unsigned>(
        std::clamp(std::ceil(bytes / static_cast<double>(bufferBytes)), 1.0, double{mostFills}));
}

FillSpeed::FillSpeed(std::uint64_t bytes, double seconds, double emptySeconds)
    : atLeast(static_cast<double>(bytes) / seconds),
      atMost(static_cast<double>(bytes) / std::max(seconds - emptySeconds, seconds / 100)),
      outlastsTimers(seconds - emptySeconds >= leastSecondsToTrust) {}

FillSpeed patientSpeed(unsigned fills, const std::function<FillSpeed(unsigned fills)>& speedOf,
                       const std::function<bool(FillSpeed)>& isFast) {
    for (;; fills *= 4)
        if (const auto speed = speedOf(fills); isFast(speed) || speed.outlastsTimers || fills >= 4 * mostFills)
            return speed;
}

double linkCeilingOf(const CardFacts& card) {
    // A lane of PCIe 3.0 carries just under 1 GB/s, and each generation doubles it.
    return card.maxLinkGeneration ? std::ldexp(1e9, static_cast<int>(*card.maxLinkGeneration) - 3) *
                                        static_cast<double>(card.maxLinkWidth.value_or(16))
                                  : 0;
}

bool outrunsLink(double fastest, const Probe& probe) {
    const auto [link, ceiling] = std::pair(probe.linkBytesPerSecond, probe.linkCeilingBytesPerSecond);
    return fastest >= leastTimesLink * link ||
           (ceiling >= link && fastest >= std::max(leastTimesCeiling * ceiling, leastTimesLinkPastCeiling * link));
}

bool lagsBehind(FillSpeed speed, double fastest, const Probe& probe) {
    return !outrunsLink(speed.atMost, probe) || speed.atMost < leastShareOfFastest * fastest;
}

void ResidencyLedger::note(bool onCard, std::uint64_t iterationsDone) {
    provenIterations_ += onCard && onCard_ ? iterationsDone - iterations_ : 0;
    iterations_ = iterationsDone;
    onCard_ = onCard;
}

// A run with no set length promises one iteration. Any other must have been mostly on the card, and end there.
std::optional<Cause> ResidencyLedger::shortfall(bool untilStopped) const {
    if (provenIterations_ > 0 && (untilStopped || (onCard_ && 2 * provenIterations_ >= iterations_)))
        return std::nullopt;
    return Cause{Cause::NotOnCard, {{"iterations", provenIterations_}}};
}

} // namespace vrs
