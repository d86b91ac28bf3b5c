// Sorts the wrong words of a run by whether they belong to their places, which is what tells a broken part from one
// that runs too fast or too hot. A broken part fails at the same place after it is rewritten. Errors that strike
// anywhere also hit a place twice now and then, so each repeat is held against the rate of the errors around it.
//
// The steps go from the strongest evidence to the weakest, and a place keeps the first kind that it is given:
//   1. The follow-ups have tried some places again. Those that came back hold another offset's data, or stand for
//      stripes all over the memory, or are lone cells, or fade in a wait.
//   2. A place that failed twice in the run itself is a cell too, unless step 1 found a fault of many places.
//   3. If all errors keep to one area or column, the rest belong to that as well.
// What is left is transient, and the rules look for data lines in it.
#include "diagnosis/places.h"

#include "diagnosis/chance.h"
#include "memtests/catalogue.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace vrs {
namespace {

using Samples = std::vector<ErrorSample>;

// Errors that strike anywhere in one channel spoil at most this share of its reads. A place that fails far more often
// is broken itself.
constexpr double mostRateOfTransientErrors = 0.05;
// Luck is never taken to spoil more than half of the reads. Otherwise, on a card with every word wrong, no place could
// be shown to come back.
constexpr double mostRateOfLuck = 0.5;
// Two replays read each word about so often.
constexpr std::uint64_t readsInReplays = 64;
// One bank of a chip. Its words fail in whole bursts, which single cells do not.
constexpr double leastExtentOfBank = 1.0 / 2000;
// Garbage has more wrong bits than this, though now and then too few to be wide.
constexpr int mostBitsOfCell = 4;
constexpr std::uint64_t mostRowBytes = 16 * KiB;
constexpr double mostExtentOfArea = 0.25;
constexpr double shareOfStrays = 0.02;
// So many places must behave alike before they stand for a fault of many places.
constexpr std::uint64_t leastPlacesAlike = 4;

std::uint64_t errorsLike(std::uint32_t bits, const ErrorTotals& errors) {
    std::uint64_t inBits = 0;
    for (unsigned bit = 0; bit < 32; ++bit)
        inBits += (bits >> bit & 1) != 0 ? errors.bitsAt(bit) : 0;
    return std::min(inBits, std::popcount(bits) > mostBitsOfCell ? errors.words : errors.words - errors.wideWords);
}

// The odds that errors which have no place of their own spoil one read of this place.
double rateOfLuck(const PlaceTrial& place, const FollowUp& followUp, std::uint64_t bytesTested) {
    const auto alike = [&](const ErrorTotals& errors) {
        return isWide(place.bitsWrongInRun) ? errors.wideWords : errors.words - errors.wideWords;
    };
    const double average = ratio(alike(followUp.provoked) + 1, bytesTested / wordBytes * followUp.rounds);
    return std::min(mostRateOfLuck, std::max({average, std::min(mostChannels * average, mostRateOfTransientErrors),
                                              ratio(alike(followUp.inControls), followUp.controlWords)}));
}

// An area, or a column of cells, holds errors that would otherwise have spread over the memory.
bool areConfined(const RunRecord& record, const Samples& samples) {
    constexpr std::uint64_t columnBits = 64 * KiB - wordBytes;
    // Only the follow-up is sure to have swept all memory.
    auto everywhere = record.errors;
    everywhere += record.followUp.provoked;
    bool seenAgain = false;
    std::uint64_t varyingBits = 0;
    std::set<std::uint64_t> bursts;
    for (const auto& sample : samples) {
        if (sample.test == followUpId)
            everywhere.add(sample, record.coverage.regionBytes);
        seenAgain = seenAgain || sample.test == followUpId;
        varyingBits |= sample.offset ^ samples.front().offset;
        bursts.insert(sample.offset / burstBytes);
    }
    const auto range = bulkOf(everywhere, record.coverage.regionBytes);
    const auto outside =
        std::ranges::count_if(bursts, [&](auto burst) { return burst * burstBytes - range.begin >= range.bytes(); });
    const auto isBeyondLuck = [&](double extent) {
        const auto count = static_cast<double>(bursts.size());
        return count > 1 && count * std::pow(extent, count - 1) < mostChanceOfLuck;
    };
    const double area = ratio(range.bytes(), record.coverage.bytesTested);
    const double column = std::exp2(-std::popcount(columnBits & ~varyingBits));
    // The samples of a flood all come from the first words of each work-group.
    const bool flood = wrongShareOf(record.followUp, record.coverage.bytesTested) * mostChannels >= 1;
    return (seenAgain || record.followUp.provoked.words > 0) &&
           ((area <= mostExtentOfArea && ratio(outside, bursts.size()) <= 2 * shareOfStrays && isBeyondLuck(area)) ||
            (!flood && column * mostChannels <= 1 && isBeyondLuck(column)));
}

class PlaceSorter {
public:
    PlaceSorter(const RunRecord& record, const Samples& samples)
        : record_(record), samples_(samples), confined_(areConfined(record, samples)) {}

    FailingPlaces sort() {
        addFollowUp(record_.followUp);
        for (const auto& followUp : record_.earlierFollowUps)
            addFollowUp(followUp);
        // Once some places have come back, one that was not tried may well belong with them.
        const bool onlyTried = !explained_.empty();
        if (sorted_.moved.empty() && sorted_.striped.empty())
            addRepeatsInRun();
        sorted_.cellsRepeat = !sorted_.cells.empty() || anyFailedTwice();
        for (const auto& sample : samples_)
            if (confined_ && sorted_.moved.empty() && sorted_.faded.empty())
                add(sorted_.cells, {sample.offset, sample.wrongBits()});
            else if (const auto vector = sample.offset / vectorBytes; !explained_.contains(vector) &&
                                                                      (!onlyTried || tried_.contains(vector)) &&
                                                                      (sample.wrongBits() & ~sorted_.bits) != 0)
                sorted_.transient.push_back(sample);
        return std::move(sorted_);
    }

private:
    [[nodiscard]] bool anyFailedTwice() const {
        return std::ranges::adjacent_find(samples_, {}, &ErrorSample::offset) != samples_.end() ||
               std::ranges::any_of(record_.followUp.places, &PlaceTrial::failedAgain);
    }

    void add(std::vector<PlaceTrial>& kind, PlaceTrial place) {
        sorted_.bits |= place.bitsWrong |= place.bitsWrongInRun;
        if (explained_.insert(place.offset / vectorBytes).second)
            kind.push_back(place);
    }

    void addFollowUp(const FollowUp& followUp) {
        const auto recurrences = recurrencesOf(followUp, record_.coverage.bytesTested);
        std::uint64_t failures = 1;
        std::uint64_t tries = 1;
        std::uint64_t inBursts = 0;
        for (std::size_t i = 0; i < recurrences.size(); ++i) {
            const auto& place = followUp.places[i];
            tried_.insert(place.offset / vectorBytes);
            if (recurrences[i] != Recurrence::AfterRewriting)
                continue;
            if (place.homeOffset)
                add(sorted_.moved, place);
            failures += place.failures;
            tries += followUp.rounds;
            inBursts += place.neighboursFail ? 1 : 0;
        }
        // If offset A holds the data of B, the two share one cell. So B is wrong whenever A was written after it, and
        // that is the same fault.
        for (const auto& place : sorted_.moved)
            explained_.insert(*place.homeOffset / vectorBytes);
        const auto tested = record_.coverage.bytesTested;
        const double leastExtent =
            inBursts >= leastPlacesAlike ? std::max(leastExtentOfBank, ratio(mostRowBytes, tested)) : 1 / mostChannels;
        for (std::size_t i = 0; i < recurrences.size(); ++i) {
            const auto& place = followUp.places[i];
            // How much of the memory is bad in this way. If 1% of all words were wrong in a round, and the places that
            // were tried failed in half of the rounds, then 2% of the words are bad.
            const double extent = ratio(errorsLike(place.bitsWrong | place.bitsWrongInRun, followUp.provoked),
                                        tested / wordBytes * followUp.rounds) /
                                  ratio(failures, tries);
            // Data from another address cannot always be traced.
            if (recurrences[i] == Recurrence::None ||
                (isWide(place.bitsWrong | place.bitsWrongInRun) && sorted_.moved.size() >= leastPlacesAlike))
                continue;
            add(recurrences[i] == Recurrence::AfterWait ? sorted_.faded
                : !confined_ && tries > leastPlacesAlike * followUp.rounds &&
                        extent >= std::min(leastExtent, 1 / mostChannels)
                    ? sorted_.striped
                    : sorted_.cells,
                place);
        }
        // Where stripes have come back together, a stray that was tried with them and never failed is no bad cell.
        if (!sorted_.striped.empty())
            std::erase_if(sorted_.cells, [](const PlaceTrial& place) { return !place.failedAgain(); });
    }

    // A place that failed with other data has been rewritten in between.
    void addRepeatsInRun() {
        std::map<std::uint64_t, Samples> byOffset;
        for (const auto& sample : samples_)
            byOffset[sample.offset].push_back(sample);
        const double byLuck = mostChannels * ratio(record_.errors.words + record_.followUp.provoked.words,
                                                   record_.coverage.bytesTested / wordBytes);
        // Bits that need longer to fade than the follow-up could wait show only in the run.
        const bool waitedLess = record_.followUp.waitSeconds < record_.start.plan.holdSeconds;
        for (const auto& [offset, failures] : byOffset)
            if (failures.size() > 1 &&
                chanceOfAtLeast(failures.size() - 1, byLuck) * static_cast<double>(byOffset.size()) < mostChanceOfLuck)
                for (const auto& failure : failures)
                    add(waitedLess &&
                                std::ranges::count(failures, "retention", &ErrorSample::test) == std::ssize(failures)
                            ? sorted_.faded
                            : sorted_.cells,
                        {offset, failure.wrongBits()});
    }

    const RunRecord& record_;
    const Samples& samples_;
    bool confined_;
    FailingPlaces sorted_;
    /// Both by vector.
    std::set<std::uint64_t> explained_;
    std::set<std::uint64_t> tried_;
};

} // namespace

std::vector<Recurrence> recurrencesOf(const FollowUp& followUp, std::uint64_t bytesTested) {
    const auto tries = followUp.rounds + followUp.sameDataRounds;
    const auto isBeyondLuck = [&](std::uint64_t failures, std::uint64_t reads, double rate) {
        return chanceOfAtLeast(failures, reads, rate) * static_cast<double>(followUp.places.size()) < mostChanceOfLuck;
    };
    std::vector<Recurrence> recurrences;
    std::uint64_t otherFailures = 0;
    double otherFailuresByLuck = 0;
    for (const auto& place : followUp.places) {
        const double rate = rateOfLuck(place, followUp, bytesTested);
        const auto failures = place.failures + place.sameDataFailures;
        // The wait is tried only once. It counts only if the very bits are wrong that were wrong in the run, which
        // luck does far more seldom than spoil the word.
        const double rateInItsBits = rate / mostChannels;
        if (isBeyondLuck(failures, tries, rate) || (place.failedInReplay && isBeyondLuck(2, readsInReplays, rate))) {
            recurrences.push_back(Recurrence::AfterRewriting);
        } else if (place.failedAfterWait && isBeyondLuck(1, 1, rateInItsBits)) {
            recurrences.push_back(Recurrence::AfterWait);
        } else {
            recurrences.push_back(Recurrence::None);
            otherFailures += failures;
            otherFailuresByLuck += rate * tries;
        }
    }
    // A cell that fails in one round of ten proves nothing alone. But if sixty such places have failed sixty times
    // where luck gives one, they have come back together.
    const auto others = static_cast<std::uint64_t>(std::ranges::count(recurrences, Recurrence::None)) * tries;
    if (otherFailures > 1 &&
        chanceOfAtLeast(otherFailures, others, otherFailuresByLuck / static_cast<double>(others)) < mostChanceOfLuck)
        std::ranges::replace(recurrences, Recurrence::None, Recurrence::AfterRewriting);
    return recurrences;
}

FailingPlaces sortPlaces(const RunRecord& record, const Samples& samples) {
    return PlaceSorter(record, samples).sort();
}

double wrongShareOf(const FollowUp& followUp, std::uint64_t bytesTested) {
    return ratio(followUp.provoked.words, bytesTested / wordBytes * followUp.rounds);
}

Range bulkOf(const ErrorTotals& errors, std::uint64_t regionBytes) {
    Range range{0, 0};
    std::uint64_t before = 0;
    for (const auto& [region, words] : errors.regions) {
        if (ratio(before, errors.words) <= shareOfStrays)
            range.begin = region * regionBytes;
        if (ratio(before, errors.words) < 1 - shareOfStrays)
            range.end = (region + std::uint64_t{1}) * regionBytes;
        before += words;
    }
    return range;
}

} // namespace vrs
