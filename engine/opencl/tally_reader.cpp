#include "opencl/tally_reader.h"

#include "opencl/tally_copies.h"

#include <algorithm>
#include <bit>
#include <functional>
#include <iterator>
#include <numeric>
#include <set>

namespace vrs {
namespace {

ErrorTotals totalsOf(const kernel::Tally& tally) {
    ErrorTotals totals;
    for (const auto& stripe : tally.stripes) {
        totals.words += stripe.totals[kernel::TotalWords];
        totals.wideWords += stripe.totals[kernel::TotalWideWords];
        for (unsigned bit = 0; bit < 32; ++bit) {
            totals.raised.at(bit) += stripe.totals[kernel::TotalRaised + bit % 8 * 4 + bit / 8];
            totals.lowered.at(bit) += stripe.totals[kernel::TotalLowered + bit % 8 * 4 + bit / 8];
        }
    }
    for (std::uint32_t region = 0; region < kernel::RegionCount; ++region)
        if (tally.regionWords[region] != 0)
            totals.regions[region] = tally.regionWords[region];
    return totals;
}

bool isZero(std::uint32_t counter) {
    return counter == 0;
}

// A stripe counts the errors of its own groups, and is small enough for any spoilt counter to stand out.
bool addsUp(const kernel::Stripe& stripe, const BatchLedger& ledger) {
    const std::span totals(stripe.totals);
    const auto words = totals[kernel::TotalWords];
    const auto bits = totals.first(kernel::TotalWords);
    return std::ranges::max(totals) <= words && std::accumulate(bits.begin(), bits.end(), std::uint64_t{0}) >= words &&
           stripe.blanketVectors <= words && std::ranges::all_of(totals.subspan(kernel::TotalWideWords + 1), isZero) &&
           std::ranges::all_of(stripe.padding, isZero) && stripe.vectorsDone <= ledger.vectorsDone;
}

bool addsUp(const kernel::Tally& tally, const BatchResult& result, const BatchLedger& ledger) {
    std::uint64_t offered = 0;
    std::uint64_t readsOfWrongLines = 0;
    for (const auto& stripe : tally.stripes) {
        offered += stripe.samplesOffered;
        readsOfWrongLines =
            std::accumulate(std::begin(stripe.wrongLines), std::end(stripe.wrongLines), readsOfWrongLines);
    }
    const auto words = result.errors.totals.words;
    return std::ranges::all_of(tally.stripes, [&](const auto& stripe) { return addsUp(stripe, ledger); }) &&
           std::accumulate(std::begin(tally.regionWords), std::end(tally.regionWords), std::uint64_t{0}) == words &&
           words <= ledger.bytesChecked / wordBytes && offered <= words && (offered == 0) == (words == 0) &&
           readsOfWrongLines <= result.partErrors.count;
}

// Empty if the two kinds of counter disagree.
std::optional<PartErrors> partErrorsOf(const kernel::Tally& tally, const BatchLedger& ledger) {
    PartErrors errors{.test = ledger.exercise ? Exercise::testIds.at(*ledger.exercise) : "",
                      .comparisons = ledger.exerciseChecks};
    std::uint64_t groups = 0;
    for (const auto& stripe : tally.stripes)
        errors.count += stripe.exerciseErrors;
    for (std::uint32_t unit = 0; unit < kernel::UnitCount; ++unit)
        if (tally.failedGroups[unit] != 0)
            groups += errors.groupsByUnit[unit] = tally.failedGroups[unit];
    // The events of the cache are its wrong lines.
    errors.events = ledger.exercise == Exercise::Cache ? 0 : groups;
    const bool agree =
        groups <= errors.count && errors.count <= ledger.exerciseChecks && (groups == 0) == (errors.count == 0);
    return agree ? std::optional(errors) : std::nullopt;
}

std::uint64_t offsetOf(const kernel::Sample& sample) {
    return (std::uint64_t{sample.wordHigh} << 32 | sample.wordLow) * wordBytes;
}

// A sample is trusted only if it holds the value that the host expects at its offset.
bool confirmed(const kernel::Sample& sample, const BatchLedger& ledger) {
    return sample.tag < ledger.sweeps.size() && ledger.sweeps[sample.tag].expected &&
           offsetOf(sample) < ledger.endOffset && sample.actual != sample.expected &&
           ledger.sweeps[sample.tag].expected->at(offsetOf(sample)) == sample.expected;
}

// Finds where a wrong word's value belongs. Even a random value can match some offset by chance, so a match counts
// only if three words agree on the distance.
void traceHomes(std::vector<ErrorSample>& samples, const std::vector<const Sweep*>& sweeps, std::uint64_t endOffset) {
    std::map<std::uint64_t, std::vector<std::size_t>> byDistance;
    for (std::size_t i = 0; i < samples.size(); ++i)
        for (const auto& pattern : {sweeps[i]->expected, sweeps[i]->written})
            if (const auto home =
                    pattern ? pattern->homeOf(samples[i].actual, samples[i].offset, endOffset) : std::nullopt)
                byDistance[*home - samples[i].offset].push_back(i);
    for (const auto& [distance, indexes] : byDistance) {
        std::set<std::uint64_t> words;
        for (const auto i : indexes)
            words.insert(samples[i].offset);
        for (const auto i : indexes)
            if (words.size() >= 3)
                samples[i].homeOffset = samples[i].offset + distance;
    }
}

// Empty if the counters contradict each other or the ledger.
std::optional<BatchResult> resultOf(const PlainTally& tally, const BatchLedger& ledger) {
    const auto partErrors = partErrorsOf(tally.counters, ledger);
    BatchResult result{ledger.bytesChecked, ledger.bytesMoved, {.totals = totalsOf(tally.counters)}};
    result.partErrors = partErrors.value_or(PartErrors());
    if (!partErrors || !addsUp(tally.counters, result, ledger))
        return std::nullopt;
    result.errors.batches = result.errors.totals.words > 0 ? 1 : 0;
    std::size_t line = 0;
    for (const auto& stripe : tally.counters.stripes) {
        result.blanketBytes += stripe.blanketVectors * vectorBytes;
        for (const auto wrongReads : stripe.wrongLines)
            result.wrongLines[line++] = wrongReads != 0;
    }
    auto& samples = result.errors.samples;
    std::vector<const Sweep*> sweeps;
    for (const auto& sample : tally.samples) {
        if (!confirmed(sample, ledger))
            return std::nullopt;
        samples.push_back({offsetOf(sample), sample.expected, sample.actual, sample.reread});
        samples.back().unit = sample.unit;
        sweeps.push_back(&ledger.sweeps[sample.tag]);
    }
    traceHomes(samples, sweeps, ledger.endOffset);
    std::ranges::stable_sort(samples, {}, &ErrorSample::offset);
    return result;
}

TallyHealth lossOf(std::span<const std::uint32_t> fetched, const PlainTally& tally, const BatchLedger& ledger) {
    // Even in a flood of errors, a fifth of the words are never counted in.
    constexpr std::size_t wordsForEachBlankOne = 64;
    // A spoilt counter reads as a random number, and a real one is seldom this large.
    constexpr std::uint32_t leastSpoiltCount = 1U << 27;
    const auto untouched = std::inner_product(fetched.begin(), fetched.end(), blankTallies().begin(), std::size_t{0},
                                              std::plus(), std::equal_to());
    auto counters = tally.counters;
    for (std::size_t stripe = 0; stripe < ledger.receipts.size(); ++stripe)
        counters.stripes[stripe].receipt -= ledger.receipts.at(stripe);
    const auto spoilt = std::ranges::count_if(std::bit_cast<std::array<std::uint32_t, kernel::TallyWords>>(counters),
                                              [](auto count) { return count >= leastSpoiltCount; });
    return {untouched * wordsForEachBlankOne < fetched.size() ? TallyHealth::Wiped : TallyHealth::Lost,
            std::max<std::uint64_t>({tally.wrongWords, static_cast<std::uint64_t>(spoilt), 1})};
}

} // namespace

void BatchLedger::expectReceipts(const kernel::Launch& launch, std::size_t groups) {
    for (std::size_t stripe = 0; stripe < receipts.size(); ++stripe)
        receipts.at(stripe) +=
            launch.token * static_cast<std::uint32_t>((groups + receipts.size() - 1 - stripe) / receipts.size());
    std::uint32_t checksum = 0;
    for (const auto word : std::bit_cast<std::array<std::uint32_t, sizeof launch / wordBytes>>(launch))
        checksum = scramble(checksum ^ word);
    receipts[0] += checksum;
    receipts[1] += checksum;
}

TallyReading readTally(std::span<const std::uint32_t> fetched, const BatchLedger& ledger) {
    const bool hasCopies = fetched.size() > kernel::TallyWords;
    const auto tally = decodeTally(fetched, ledger.receipts);
    std::uint64_t vectorsDone = 0;
    std::size_t wrongReceipts = 0;
    for (std::size_t stripe = 0; stripe < ledger.receipts.size(); ++stripe) {
        vectorsDone += tally.counters.stripes[stripe].vectorsDone;
        wrongReceipts += tally.counters.stripes[stripe].receipt != ledger.receipts.at(stripe) ? 1 : 0;
    }
    const bool proven = vectorsDone == ledger.vectorsDone && wrongReceipts == 0;
    const bool readable = hasCopies ? tally.lostCounters == 0 : tally.wrongWords == 0;
    const auto result = readable ? resultOf(tally, ledger) : std::nullopt;
    if (result && proven)
        return {*result, {tally.wrongWords > 0 ? TallyHealth::Mended : TallyHealth::Whole, tally.wrongWords}};
    // One spoilt word makes one receipt wrong or one count too large. Missing work does more than that.
    if (result && (hasCopies || vectorsDone < ledger.vectorsDone || wrongReceipts > 1))
        throw DriverFailure(Cause::WorkMissing);
    return {{}, lossOf(fetched, tally, ledger)};
}

} // namespace vrs
