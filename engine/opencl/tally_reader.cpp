#include "opencl/tally_reader.h"

#include "opencl/launches.h"

#include <algorithm>
#include <set>

namespace vrs {
namespace {

ErrorTotals totalsOf(const kernel::Tally& tally) {
    ErrorTotals totals;
    for (const auto& stripe : tally.stripes) {
        totals.words += stripe.totals[kernel::TotalWords];
        totals.wideWords += stripe.totals[kernel::TotalWideWords];
        totals.zeroWords += stripe.totals[kernel::TotalZeroWords];
        totals.onesWords += stripe.totals[kernel::TotalOnesWords];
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
           totals.bits() >= totals.words && totals.wideWords <= totals.words &&
           totals.zeroWords + totals.onesWords <= totals.wideWords && samplesOffered <= totals.words &&
           (samplesOffered == 0) == (totals.words == 0);
}

std::uint64_t offsetOf(const kernel::Sample& sample) {
    return (std::uint64_t{sample.wordHigh} << 32 | sample.wordLow) * wordBytes;
}

// Garbage does not name a word together with the value that belongs there.
bool confirmed(const kernel::Sample& sample, const BatchLedger& ledger) {
    return sample.tag < ledger.sweeps.size() && ledger.sweeps[sample.tag].expected &&
           offsetOf(sample) < ledger.endOffset && sample.actual != sample.expected &&
           ledger.sweeps[sample.tag].expected->at(offsetOf(sample)) == sample.expected;
}

// Any value has a home somewhere, so one counts only if another vector's data has come the same distance.
void traceHomes(std::vector<ErrorSample>& samples, const std::vector<const Sweep*>& sweeps, std::uint64_t endOffset) {
    std::map<std::uint64_t, std::vector<std::size_t>> byDistance;
    for (std::size_t i = 0; i < samples.size(); ++i)
        for (const auto& pattern : {sweeps[i]->expected, sweeps[i]->written})
            if (const auto home =
                    pattern ? pattern->homeOf(samples[i].actual, samples[i].offset, endOffset) : std::nullopt)
                byDistance[*home - samples[i].offset].push_back(i);
    for (const auto& [distance, indexes] : byDistance) {
        std::set<std::uint64_t> vectors;
        for (const auto i : indexes)
            vectors.insert(samples[i].offset / vectorBytes);
        for (const auto i : indexes)
            if (vectors.size() >= 3)
                samples[i].homeOffset = samples[i].offset + distance;
    }
}

} // namespace

void BatchLedger::expectReceipts(std::uint32_t token, std::size_t groups) {
    for (std::size_t stripe = 0; stripe < receipts.size(); ++stripe)
        receipts.at(stripe) +=
            token * static_cast<std::uint32_t>((groups + receipts.size() - 1 - stripe) / receipts.size());
}

TallyReading readTally(const kernel::Tally& tally, const BatchLedger& ledger) {
    if (!std::ranges::equal(tally.stripes, ledger.receipts, {}, &kernel::Stripe::receipt))
        throw DriverFailure(Cause::WorkMissing);

    TallyReading reading{.errors = {.totals = totalsOf(tally)}};
    auto& samples = reading.errors.samples;
    std::vector<const Sweep*> sweeps;
    std::uint64_t offered = 0;
    for (const auto& stripe : tally.stripes) {
        offered += stripe.samplesOffered;
        for (const auto& sample :
             std::span(stripe.samples, std::min<std::size_t>(stripe.samplesOffered, kernel::SamplesPerStripe))) {
            if (confirmed(sample, ledger)) {
                samples.push_back({offsetOf(sample), sample.expected, sample.actual, sample.reread});
                sweeps.push_back(&ledger.sweeps[sample.tag]);
            } else {
                reading.corrupt = true;
            }
        }
    }
    traceHomes(samples, sweeps, ledger.endOffset);
    std::ranges::stable_sort(samples, {}, &ErrorSample::offset);

    reading.corrupt = reading.corrupt || !addsUp(reading.errors.totals, offered, ledger);
    if (reading.corrupt) {
        reading.errors.totals = {};
        for (const auto& sample : samples)
            reading.errors.totals.add(sample, regionBytesFor(ledger.endOffset));
    }
    return reading;
}

} // namespace vrs
