#include "diagnosis/recurrence.h"

#include "base/quantities.h"
#include "diagnosis/chance.h"

#include <algorithm>
#include <bit>

namespace vrs {
namespace {

// The chance, over all the places tried, at which a recurrence is still taken for luck. It decides "return the card".
constexpr double mostChanceOfLuck = 1e-4;

// The share of reads that were wrong in the way that these bits are.
double rateOfLike(std::uint32_t bits, const ErrorTotals& errors, std::uint64_t words) {
    if (isWide(bits))
        return ratio(errors.wideWords, words);
    std::uint64_t inBits = 0;
    for (unsigned bit = 0; bit < 32; ++bit)
        inBits += (bits >> bit & 1) != 0 ? errors.bitsAt(bit) : 0;
    return ratio(std::min(inBits, errors.words - errors.wideWords), words);
}

// A handful of errors leaves most bits at a rate of zero, which does not show that those bits are spared.
double rateInAnyBit(const ErrorTotals& errors, std::uint64_t words) {
    constexpr std::uint64_t handful = 16;
    return ratio(std::min(errors.words - errors.wideWords, handful), words);
}

// Where half of the memory is bad no single place stands out, but then those that fail at all fail every time.
bool failsAlwaysLikeMost(const PlaceTrial& place, const FollowUp& followUp) {
    const auto always = std::ranges::count(followUp.places, followUp.rounds, &PlaceTrial::failures);
    const auto ever = std::ssize(followUp.places) - std::ranges::count(followUp.places, 0U, &PlaceTrial::failures);
    return place.failures == followUp.rounds && always >= 4 && always * 3 >= ever * 2;
}

} // namespace

Recurrence recurrenceOf(const PlaceTrial& place, const FollowUp& followUp, std::uint64_t bytesTested) {
    const auto beyondLuck = [&](std::uint32_t bits, std::uint32_t failures, std::uint32_t tries) {
        const auto words = bytesTested / wordBytes * followUp.rounds;
        const double rate = std::max({rateOfLike(bits, followUp.provoked, words),
                                      isWide(bits) ? 0 : rateInAnyBit(followUp.provoked, words),
                                      rateOfLike(bits, followUp.inControls, followUp.controlWords)});
        return chanceOfAtLeast(failures, tries, rate) * static_cast<double>(followUp.places.size()) < mostChanceOfLuck;
    };
    if ((place.bitsWrong & place.bitsWrongInRun) != 0 &&
        (beyondLuck(place.bitsWrong, place.failures, followUp.rounds) || failsAlwaysLikeMost(place, followUp)))
        return Recurrence::AfterRewriting;
    if (place.failedAfterWait && beyondLuck(place.bitsWrongInRun, 1, 1))
        return Recurrence::AfterWait;
    // A replay reads each word some dozens of times.
    return place.failedInReplay && beyondLuck(place.bitsWrongInRun, 1, 32) ? Recurrence::InReplay : Recurrence::None;
}

} // namespace vrs
