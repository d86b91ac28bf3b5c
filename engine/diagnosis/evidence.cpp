// Turns a run's record into the few figures that the rules go by. The record counts wrong words, but a verdict must
// rest on separate events: one upset can spoil a thousand words, and one bad word can be read thirty times. So this
// file drops the words that were only read again, joins the words that went wrong together, and lets places.cpp take
// out the places that came back. The data of the link, cache and logic tests lies in the memory too, so for each of
// them it also works out how many errors the memory alone would have made. It blames nothing: attribute() does that.
#include "diagnosis/evidence.h"

#include "diagnosis/chance.h"

#include <algorithm>
#include <iterator>
#include <set>

namespace vrs {
namespace {

using Samples = std::vector<ErrorSample>;

// No test reads a word more often than this before it rewrites it.
constexpr std::uint64_t mostRereads = 32;
// A garbled block is taken to be no shorter than this, which is a row of a memory chip.
constexpr std::uint64_t leastBlockBytes = 8 * KiB;
// One work-group reads neighbouring words, so errors within this much are one sighting by its compute unit.
constexpr std::uint64_t bytesOfSighting = 4 * KiB;
// Flipped cells have no more wrong bits in a word, on average.
constexpr std::uint64_t mostBitsPerFlippedWord = 2;

Part partOfTest(const std::string& id) {
    const auto* test = testWithId(id);
    return test != nullptr ? test->part : Part::Memory;
}

// A word that stays wrong is read again by later sweeps, and even by the next memory test.
Samples distinctSamples(const RunRecord& record) {
    auto samples = record.samples;
    for (const auto& followUp : record.earlierFollowUps)
        std::ranges::copy(followUp.fresh, std::back_inserter(samples));
    std::ranges::copy(record.followUp.fresh, std::back_inserter(samples));
    SeenErrors seen;
    std::erase_if(samples, [&](const ErrorSample& sample) { return !seen.add(sample); });
    std::ranges::stable_sort(samples, {}, &ErrorSample::offset);
    return samples;
}

// More wrong reads than distinct samples may be one upset, or bad cells that were read again. Only a follow-up can
// tell, and a run that is cut short may have had none.
bool hasUntriedRepeats(const RunRecord& record, const Samples& distinct) {
    return !record.running() && record.end.ending != Ending::Completed && record.followUp.rounds == 0 &&
           record.errors.words > distinct.size();
}

// The wrong bits of each burst that one memory test saw wrong.
std::vector<std::uint32_t> burstsOf(const Samples& samples) {
    std::map<std::tuple<std::string, std::uint64_t, std::uint64_t>, std::uint32_t> bitsByBurst;
    for (const auto& sample : samples)
        bitsByBurst[{sample.test, sample.iteration, sample.offset / burstBytes}] |= sample.wrongBits();
    std::vector<std::uint32_t> bursts;
    std::ranges::transform(bitsByBurst, std::back_inserter(bursts), [](const auto& burst) { return burst.second; });
    return bursts;
}

// Only a few words of a garbled block are sampled, and they can lie as far apart as the block is long.
std::uint64_t eventsAmong(const Samples& byOffset, const ErrorTotals& totals) {
    const auto blockBytes = std::clamp(totals.wideWords * wordBytes, leastBlockBytes, solidBlockBytes);
    std::uint64_t events = 0;
    std::uint32_t bits = 0;
    for (std::size_t i = 0; i < byOffset.size(); ++i) {
        const auto gap = i == 0 ? 0 : byOffset[i].offset - byOffset[i - 1].offset;
        const bool continues = gap > 0 && gap < (isWide(bits | byOffset[i].wrongBits()) ? blockBytes : burstBytes);
        events += continues ? 0 : 1;
        bits = (continues ? bits : 0) | byOffset[i].wrongBits();
    }
    return events;
}

// The samples alone can show too few events. Those of a flood all come from its first few KiB, so if the exact totals
// reach past one block, each region with errors is an event. And the self-check may have counted errors with no sample.
std::uint64_t eventsOfMemory(const RunRecord& record, const Samples& samples, bool onlyMemory) {
    auto events = eventsAmong(samples, record.errors);
    for (const auto& row : record.totalsByTest())
        if (row.test == selfCheckId && std::ranges::count(record.samples, row.test, &ErrorSample::test) == 0)
            events += row.errorBits > mostBitsPerFlippedWord * row.errorWords ? 1 : row.errorWords;
    const auto span = bulkOf(record.errors, record.coverage.regionBytes).bytes();
    const bool pastOneBlock = span > solidBlockBytes + 2 * record.coverage.regionBytes ||
                              record.errors.words * wordBytes > mostRereads * solidBlockBytes;
    return onlyMemory && pastOneBlock ? std::max<std::uint64_t>({events, record.errors.regions.size(), 2}) : events;
}

// One upset, such as a dip of the supply, can spoil stripes all over the memory at the same moment. A fault that had
// made so many errors one by one would have made more in another test, in the follow-up, or when its test ran again.
bool wasOneUpset(const RunRecord& record) {
    constexpr std::uint64_t leastWords = 1024;
    auto followUps = record.earlierFollowUps;
    followUps.push_back(record.followUp);
    return record.errors.words >= leastWords &&
           std::ranges::count_if(record.rows, [](const TestRow& row) { return row.errorWords > 0; }) == 1 &&
           std::ranges::any_of(followUps, &FollowUp::replayWasClean) &&
           std::ranges::all_of(followUps, [](const FollowUp& f) { return f.provoked.words == 0 && f.fresh.empty(); });
}

// How many steps of `load-pulses` failed, if the errors keep to them; otherwise 0. For each byte checked, that test
// must fail far more often than `heat`, which has the same load with no steps, than all others, and than the follow-up.
std::uint64_t failedStepsOf(const RunRecord& record) {
    constexpr double leastTimesSteadyRate = 4;
    // More would add nothing to the proof, and take long to work out.
    constexpr std::uint64_t mostStepsCounted = 100;
    TestRow pulses;
    TestRow heat;
    TestRow others;
    for (const auto& row : record.totalsByTest())
        if (row.test == loadPulsesId) {
            pulses = row;
        } else if (partOfTest(row.test) == Part::Memory) {
            heat = row.test == heatId ? row : heat;
            others.work += row.work;
            others.errorWords += row.errorWords;
        }
    const TestRow followUp{.work = {record.coverage.bytesTested * record.followUp.rounds},
                           .errorWords = record.followUp.provoked.words};
    // Each step is a batch of its own.
    const auto steps = std::min(std::max(pulses.failedBatches, pulses.partErrors), mostStepsCounted);
    const auto isFarAbove = [&](const TestRow& steady) {
        return ratio(pulses.errors(), pulses.work.bytesChecked) >
               leastTimesSteadyRate * ratio(steady.errors(), steady.work.bytesChecked);
    };
    // Errors come in lumps, so luck is judged by events, of which the other tests are given as many for each error.
    const auto isBeyondLuck = [&](const TestRow& steady) {
        const auto steadyEvents = scaled(steps, ratio(steady.errors(), pulses.errors()));
        const double share = ratio(pulses.work.bytesChecked, pulses.work.bytesChecked + steady.work.bytesChecked);
        return steady.work.bytesChecked == 0 || chanceOfAtLeast(steps, steps + steadyEvents, share) < mostChanceOfBlame;
    };
    const bool standsOut = isFarAbove(heat) && isFarAbove(others) && isFarAbove(followUp);
    return steps > 1 && standsOut && isBeyondLuck(heat) && isBeyondLuck(others) ? steps : 0;
}

// The share of words that the memory may be expected to spoil in a test of its first `bytes`. To be fair to the link
// and the cache, it is the highest of three rates: that of the worst memory test, that of this range alone, and one
// error in all the words checked so far, since a memory that has made none may still be about to.
double rateOfMemory(const RunRecord& record, std::uint64_t bytes, std::uint64_t furtherWords = 0) {
    const auto tested = record.coverage.bytesTested;
    double rate = wrongShareOf(record.followUp, tested);
    std::uint64_t words = 1 + furtherWords;
    for (const auto& row : record.totalsByTest())
        if (partOfTest(row.test) == Part::Memory) {
            words += row.work.bytesChecked / wordBytes;
            rate = std::max(rate, ratio(row.errorWords, std::max(row.work.bytesChecked, tested) / wordBytes));
        }
    std::uint64_t inRange = 0;
    for (const auto& [region, wrong] : record.errors.regions)
        inRange += region * record.coverage.regionBytes < bytes ? wrong : 0;
    return std::max({rate, ratio(1, words), ratio(inRange, words) * ratio(tested, bytes)});
}

LooseErrors errorsOfPart(const RunRecord& record, const PartErrors& part, const Samples& ofMemory) {
    LooseErrors errors{part.test, part.count, part.events};
    if (partOfTest(part.test) == Part::Core)
        return errors;
    std::uint64_t compared = 0;
    for (const auto& row : record.rows)
        compared += row.test == part.test ? row.work.bytesChecked / wordBytes : 0;
    const bool cache = partOfTest(part.test) == Part::Cache;
    const auto bytes = cache ? record.cache.bytes : linkTestBytes(record.coverage.bytesTested);
    compared = std::max(compared, part.comparisons);
    // The link test checks each of its words on the card too.
    errors.expectedFromMemory = rateOfMemory(record, bytes, cache ? 0 : compared) * static_cast<double>(compared);
    // The sweep that ends each turn of the cache test finds the same wrong lines once more, as errors of the memory.
    auto seenBySweeps = ofMemory;
    std::erase_if(seenBySweeps, [&](const auto& s) {
        return !cache || s.offset >= bytes || (s.test != part.test && s.test != selfCheckId);
    });
    errors.events -= std::min(errors.events, eventsAmong(seenBySweeps, record.errors));
    return errors;
}

// A logic test fills a block of memory with the result of one calculation. So a slip of the core makes a whole block
// wrong, every word in the same bits, while bad memory spoils odd words in any bits. Empty if the errors of these tests
// look like the memory's.
std::optional<LooseErrors> slipsOf(const RunRecord& record, const Samples& samples) {
    constexpr auto wordsPerSlip = vectorsPerCalculation * vectorBytes / wordBytes;
    LooseErrors errors;
    double words = 0;
    for (const auto& row : record.totalsByTest())
        if (partOfTest(row.test) == Part::Core) {
            errors.test = row.errorWords > 0 ? row.test : errors.test;
            errors.count += row.errorWords;
            words += ratio(row.work.bytesChecked, wordBytes);
        }
    errors.events = errors.count / wordsPerSlip;
    errors.expectedFromMemory = rateOfMemory(record, record.coverage.bytesTested) * words;
    std::set<std::uint32_t> wrongBits;
    for (const auto& sample : samples)
        wrongBits.insert(sample.wrongBits());
    // What is left over from whole blocks must be few enough for the memory to have made.
    const bool whole =
        static_cast<double>(errors.count % wordsPerSlip) <= leastTimesMemory * *errors.expectedFromMemory;
    const bool bitsRepeat = 2 * wrongBits.size() <= samples.size();
    return errors.events > 0 && whole && bitsRepeat ? std::optional(errors) : std::nullopt;
}

// A second read in the kernel can come from the cache, so it tells something only if it was right.
Rereads rereadsOf(const FollowUp& followUp, const FailingPlaces& places) {
    if (places.bits == 0 && followUp.healed + followUp.stayed > 0)
        return {followUp.healed + followUp.stayed, followUp.healed, followUp.stayed};
    return {places.transient.size(), static_cast<std::uint64_t>(std::ranges::count_if(
                                         places.transient, [](const auto& s) { return s.reread == s.expected; }))};
}

std::map<std::uint32_t, std::uint64_t> eventsByUnitOf(const RunRecord& record, const Samples& samples) {
    std::map<std::uint32_t, std::uint64_t> events;
    std::set<std::uint64_t> pages;
    for (const auto& sample : samples)
        events[sample.unit] += pages.insert(sample.offset / bytesOfSighting).second ? 1 : 0;
    // The cache test can give one place to the same unit in every launch, so its errors may follow the place instead.
    for (const auto& part : record.partErrors)
        for (const auto& [unit, groups] : part.groupsByUnit)
            events[unit] += partOfTest(part.test) == Part::Core ? groups : 0;
    events.erase(0);
    return events;
}

} // namespace

Evidence::Evidence(const RunRecord& run) : record(run) {
    const auto samples = distinctSamples(record);
    Samples ofLogic;
    Samples ofMemory;
    std::ranges::partition_copy(samples, std::back_inserter(ofLogic), std::back_inserter(ofMemory),
                                [](const auto& sample) { return partOfTest(sample.test) == Part::Core; });
    const auto slips = slipsOf(record, ofLogic);
    if (slips)
        otherParts[Finding::Arithmetic] = *slips;
    else
        ofMemory = samples;
    failedSteps = wasOneUpset(record) ? 0 : failedStepsOf(record);
    // Such errors lie wherever a step began, so a place that fails twice says nothing about its cells.
    places = failedSteps > 0 ? FailingPlaces{.transient = ofMemory} : sortPlaces(record, ofMemory);
    rereads = rereadsOf(record.followUp, places);
    untriedRepeats = hasUntriedRepeats(record, samples);
    const bool oneUpset = !slips && places.bits == 0 && wasOneUpset(record);
    // All its errors are one event, for which any one of them can stand.
    if (oneUpset && places.transient.size() > 1)
        places.transient.resize(1);
    eventsByUnit = eventsByUnitOf(record, oneUpset ? places.transient : samples);

    std::ranges::transform(places.striped, std::back_inserter(otherStripes), &PlaceTrial::bitsWrong);
    lastingLines = takeDataLines(otherStripes);
    if (const auto bridged = takeBridgedLines(otherStripes)) {
        // Some stripes have shown only one of the lines.
        std::erase_if(lastingLines, [&](const DataLine& line) { return (line.mask & ~bridged->mask) == 0; });
        lastingLines.push_back(*bridged);
    }
    auto bursts = burstsOf(places.transient);
    transientLines = takeDataLines(bursts);
    auto explainedBits = places.bits;
    for (const auto& line : transientLines)
        explainedBits |= line.mask;
    // Slight errors are sampled apart from gross ones, so only the exact totals tell how many are left.
    for (unsigned bit = 0; bit < 32; ++bit)
        otherMemoryErrors.count += (explainedBits >> bit & 1) == 0 ? record.errors.bitsAt(bit) : 0;
    otherMemoryErrors.events =
        explainedBits != 0 || oneUpset ? bursts.size() : eventsOfMemory(record, places.transient, !slips);
    if (record.errors.words > 0 && explainedBits == 0)
        otherMemoryErrors.events = std::max(otherMemoryErrors.events, failedSteps);
    if (!places.transient.empty())
        std::tie(otherMemoryErrors.test, otherMemoryErrors.firstOffset) =
            std::pair(places.transient.front().test, places.transient.front().offset);

    if (const auto spoilt = std::ranges::find(record.notices, Notice::CountersSpoilt, &Notice::code);
        spoilt != record.notices.end())
        spoiltTallies = {countersId, spoilt->values.whole("count"), spoilt->values.whole("batches")};
    for (const auto& part : record.partErrors) {
        if (part.test == countersId)
            continue;
        const auto code = part.test == "link"           ? Finding::Link
                          : part.test == "cache"        ? Finding::Cache
                          : part.test == "local-memory" ? Finding::LocalMemory
                                                        : Finding::Arithmetic;
        const auto before = otherParts[code];
        auto& errors = otherParts[code] = errorsOfPart(record, part, ofMemory);
        errors.count += before.count;
        errors.events += before.events;
    }
}

} // namespace vrs
