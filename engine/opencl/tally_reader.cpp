#include "opencl/tally_reader.h"

#include "opencl/launches.h"

#include <algorithm>
#include <bit>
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

bool addsUp(const ErrorTotals& totals, std::uint64_t samplesOffered, const BatchLedger& ledger) {
    std::uint64_t inRegions = 0;
    for (const auto& [region, words] : totals.regions)
        inRegions += words;
    for (unsigned bit = 0; bit < 32; ++bit)
        if (totals.bitsAt(bit) > totals.words)
            return false;
    return inRegions == totals.words && totals.words <= ledger.bytesChecked / wordBytes &&
           totals.bits() >= totals.words && totals.wideWords <= totals.words && samplesOffered <= totals.words &&
           (samplesOffered == 0) == (totals.words == 0);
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

// The counters live in the memory under test. A sample is trusted only if it holds the value that the host expects
// at its offset, which a corrupt one would not.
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

} // namespace

void BatchLedger::expectReceipts(const kernel::Launch& launch, std::size_t groups) {
    for (std::size_t stripe = 0; stripe < receipts.size(); ++stripe)
        receipts.at(stripe) +=
            launch.token * static_cast<std::uint32_t>((groups + receipts.size() - 1 - stripe) / receipts.size());
    std::uint32_t checksum = 0;
    for (const auto word : std::bit_cast<std::array<std::uint32_t, sizeof launch / wordBytes>>(launch))
        checksum = scramble(checksum ^ word);
    receipts.front() += checksum;
}

TallyReading readTally(const kernel::Tally& tally, const BatchLedger& ledger) {
    std::uint64_t vectorsDone = 0;
    for (const auto& stripe : tally.stripes)
        vectorsDone += stripe.vectorsDone;
    if (vectorsDone != ledger.vectorsDone ||
        !std::ranges::equal(tally.stripes, ledger.receipts, {}, &kernel::Stripe::receipt))
        throw DriverFailure(Cause::WorkMissing);

    TallyReading reading{{ledger.bytesChecked, ledger.bytesMoved, {.totals = totalsOf(tally)}}};
    auto& samples = reading.errors.samples;
    std::vector<const Sweep*> sweeps;
    std::uint64_t offered = 0;
    for (const auto& stripe : tally.stripes) {
        offered += stripe.samplesOffered;
        reading.wrongLines = reading.wrongLines << 32 | WrongLines(stripe.wrongLines);
        reading.blanketBytes += stripe.blanketVectors * vectorBytes;
        for (const auto& sample :
             std::span(stripe.samples, std::min<std::size_t>(stripe.samplesOffered, kernel::SamplesPerStripe))) {
            if (confirmed(sample, ledger)) {
                samples.push_back({offsetOf(sample), sample.expected, sample.actual, sample.reread});
                samples.back().unit = stripe.sampleUnits[&sample - stripe.samples];
                sweeps.push_back(&ledger.sweeps[sample.tag]);
            } else {
                reading.corrupt = true;
            }
        }
    }
    traceHomes(samples, sweeps, ledger.endOffset);
    std::ranges::stable_sort(samples, {}, &ErrorSample::offset);

    const auto partErrors = partErrorsOf(tally, ledger);
    reading.partErrors = partErrors.value_or(PartErrors());
    reading.corrupt = reading.corrupt || !partErrors || !addsUp(reading.errors.totals, offered, ledger) ||
                      reading.blanketBytes > reading.errors.totals.words * vectorBytes;
    if (reading.corrupt) {
        reading.errors.totals = {};
        reading.blanketBytes = 0;
        for (const auto& sample : samples)
            reading.errors.totals.add(sample, regionBytesFor(ledger.endOffset));
    }
    return reading;
}

} // namespace vrs
