#include "diagnosis/findings.h"

#include "base/text.h"
#include "memtests/catalogue.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <set>

namespace vrs {
namespace {

using MaybeFinding = std::optional<Finding>;

std::string percent(double share) {
    return fmt::format("{:.0f}%", share * 100);
}

/// The bit positions that matter: each has a tenth of the worst one's count. Strays fall below that.
struct MainBits {
    std::uint32_t mask = 0;
    double share = 0;

    explicit MainBits(const ErrorTotals& errors) {
        std::uint64_t worst = 0;
        std::uint64_t inMask = 0;
        for (unsigned bit = 0; bit < 32; ++bit)
            worst = std::max(worst, errors.bitsAt(bit));
        for (unsigned bit = 0; bit < 32; ++bit)
            if (ratio(errors.bitsAt(bit), worst) > 0.1) {
                mask |= 1U << bit;
                inMask += errors.bitsAt(bit);
            }
        share = ratio(inMask, errors.bits());
    }
};

std::string bitEvidence(const ErrorTotals& errors) {
    const MainBits main(errors);
    std::vector<std::string> positions;
    std::uint64_t raised = 0;
    std::uint64_t all = 0;
    for (unsigned bit = 0; bit < 32; ++bit)
        if ((main.mask >> bit & 1) != 0) {
            positions.push_back(std::to_string(bit));
            raised += errors.raised.at(bit);
            all += errors.bitsAt(bit);
        }
    const auto direction = raised == all ? say("always 0 read as 1")
                           : raised == 0 ? say("always 1 read as 0")
                                         : say("in both directions");
    return say("{} of the wrong bits are at position {} (mask {}), {}.", percent(main.share), joined(positions, ", "),
               formatWord(main.mask), direction);
}

std::string regionEvidence(const RunRecord& record) {
    std::uint64_t before = 0;
    std::uint64_t begin = 0;
    std::uint64_t end = 0;
    // The outer 2% at each end may be strays.
    for (const auto& [region, words] : record.errors.regions) {
        if (ratio(before, record.errors.words) <= 0.02)
            begin = region * record.coverage.regionBytes;
        if (ratio(before, record.errors.words) < 0.98)
            end = (region + std::uint64_t{1}) * record.coverage.regionBytes;
        before += words;
    }
    return say("They lie in the {} from offset {} to {}.", formatBytes(end - begin), formatOffset(begin),
               formatOffset(end));
}

std::string rereadEvidence(const RunRecord& record) {
    const auto healed = std::ranges::count_if(record.samples, [](const auto& s) { return s.reread == s.expected; });
    const auto share = ratio(healed, record.samples.size());
    if (share >= 0.8)
        return say("A second read gave the right value ({} of {} samples), which points at the transfer, not the "
                   "storage.",
                   healed, record.samples.size());
    if (share <= 0.2 && !record.samples.empty())
        return say("A second read was wrong too ({} of {} samples), which points at the storage, unless the cache "
                   "kept a bad transfer.",
                   record.samples.size() - healed, record.samples.size());
    return {};
}

// The share of errors in these tests, if enough other work was done for their silence to mean something.
double shareInTests(const RunRecord& record, Fault claimed) {
    std::uint64_t inside = 0;
    int others = 0;
    for (const auto& row : record.totalsByTest()) {
        const auto test = std::ranges::find_if(catalogue(), [&](const auto& t) { return row.test == t.id; });
        if (test != catalogue().end() && std::ranges::count(test->detects, claimed) > 0)
            inside += row.errorWords;
        else if (test != catalogue().end())
            ++others;
    }
    return others >= 2 ? ratio(inside, record.errors.words) : 0;
}

// A CPU or an integrated GPU has no card to return.
std::string cardAdvice(const RunRecord& record, const std::string& advice) {
    return record.start.device.sharesHostMemory()
               ? say("Confirm it with a RAM tester, such as Memtest86+, before you replace a module.")
               : advice;
}

MaybeFinding singleEvent(const RunRecord& record) {
    if (record.errors.words != 1)
        return {};
    const auto where = record.samples.empty()
                           ? std::string()
                           : say("It was at offset {}, in {}.", formatOffset(record.samples[0].offset),
                                 testName(record.samples[0].test));
    return Finding{"single_event", say("A single event, not reproduced"),
                   joined({say("One word was wrong, once."), where, rereadEvidence(record)}, " "),
                   say("Run longer. One flip can be chance; a second means that the memory is not reliable.")};
}

MaybeFinding arithmetic(const RunRecord& record) {
    const auto share = shareInTests(record, Fault::Arithmetic);
    if (share < 0.9)
        return {};
    return Finding{"arithmetic", say("Consistent with faulty arithmetic units, not memory"),
                   say("{} of the errors came from the logic tests.", percent(share)),
                   say("Reset the core clock and voltage, and test again. New memory chips would not help.")};
}

MaybeFinding fading(const RunRecord& record) {
    const auto share = shareInTests(record, Fault::Retention);
    if (share < 0.9)
        return {};
    return Finding{"fading", say("Consistent with bits that fade"),
                   say("{} of the errors came after data had been left alone for {}.", percent(share),
                       formatDuration(record.start.plan.holdSeconds)),
                   say("Cells leak faster when hot. Check the memory's cooling and timings, and test again.")};
}

MaybeFinding deadChannel(const RunRecord& record) {
    const auto share = ratio(record.errors.zeroWords + record.errors.onesWords, record.errors.words);
    if (share < 0.7 || record.errors.words < 64)
        return {};
    return Finding{"dead_channel", say("Consistent with a chip or channel that does not answer"),
                   say("{} of the wrong words read as all zeros or all ones.", percent(share)),
                   cardAdvice(record, say("Return the card, or have its memory supply and solder joints checked."))};
}

MaybeFinding mirroredCapacity(const RunRecord& record) {
    std::map<std::uint64_t, std::size_t> distances;
    for (const auto& sample : record.samples)
        if (sample.homeOffset)
            ++distances[std::max(sample.offset, *sample.homeOffset) - std::min(sample.offset, *sample.homeOffset)];
    // Rare distances come from data that a block move had shifted as well.
    std::uint64_t period = 0;
    for (const auto& [distance, samples] : distances)
        if (ratio(samples, record.samples.size()) > 0.1)
            period = std::gcd(period, distance);
    const auto& coverage = record.coverage;
    if (period == 0 || period < coverage.endOffset / 16 || coverage.regionBytes == 0)
        return {};
    // Whatever is written above the real size lands below it, so all of that much must be wrong.
    const auto overlap = std::min(period, coverage.endOffset - period);
    for (std::uint64_t region = 0; region < overlap / coverage.regionBytes; ++region)
        if (!record.errors.regions.contains(static_cast<std::uint32_t>(region)))
            return {};
    return Finding{
        "mirrored_capacity", say("Consistent with aliasing: the real size is {}", formatBytes(period)),
        say("Data written at one offset appears again {} away, throughout. The device offered {}.", formatBytes(period),
            formatBytes(coverage.endOffset)),
        cardAdvice(record,
                   say("The card may be counterfeit or carry the wrong firmware. Compare it with what was sold."))};
}

MaybeFinding addressing(const RunRecord& record) {
    const auto& errors = record.errors;
    const auto wide = ratio(errors.wideWords - errors.zeroWords - errors.onesWords, errors.words);
    const auto traced = std::ranges::count_if(record.samples, [](const auto& s) { return s.homeOffset.has_value(); });
    const auto bitsPerWord = ratio(errors.bits(), errors.words);
    if (errors.words < 4 || bitsPerWord > 20 || (traced > 0 ? wide < 0.4 : wide < 0.7 || bitsPerWord < 12))
        return {};
    return Finding{"addressing", say("Consistent with an addressing fault"),
                   joined({say("Wrong words differ in {:.0f} bits on average, as unrelated data would.", bitsPerWord),
                           traced > 0 ? say("{} samples hold good data that belongs at another offset.", traced) : ""},
                          " "),
                   say("Reset the memory clock and test again. If it stays, have the address lines checked.")};
}

MaybeFinding fixedCells(const RunRecord& record) {
    std::map<std::uint64_t, std::set<std::pair<std::string, std::uint64_t>>> occasions;
    for (const auto& sample : record.samples)
        occasions[sample.offset].emplace(sample.test, sample.iteration);
    const auto recurring =
        std::ranges::count_if(record.samples, [&](const auto& s) { return occasions[s.offset].size() > 1; });
    const bool oneWord = occasions.size() == 1 && record.samples.size() >= 3;
    const bool sparse = ratio(record.errors.words, record.work.bytesChecked / wordBytes) < 0.001;
    if (!sparse || !(oneWord || (record.samples.size() >= 3 && ratio(recurring, record.samples.size()) >= 0.7)))
        return {};
    const auto where = oneWord
                           ? say("The word at offset {} fails again and again.", formatOffset(occasions.begin()->first))
                           : say("The same words fail again and again. {}", regionEvidence(record));
    return Finding{
        "fixed_cells", say("Consistent with fixed bad cells"),
        joined({where, bitEvidence(record.errors), rereadEvidence(record)}, " "),
        cardAdvice(record, say("Lower clocks rarely cure this. Return the card, or have the memory repaired."))};
}

MaybeFinding dataLines(const RunRecord& record) {
    const MainBits main(record.errors);
    if (main.share < 0.85 || record.errors.words < 5)
        return {};
    const auto evidence = joined({bitEvidence(record.errors), rereadEvidence(record)}, " ");
    const auto advice = say("Reset the memory clock and test again. If it stays, suspect a solder joint or a trace.");
    const auto lowest = static_cast<unsigned>(std::countr_zero(main.mask));
    if (main.mask >> lowest == 1)
        return Finding{"weak_bit", say("Consistent with one weak data bit"), evidence, advice};
    // A 16-bit channel carries both halves of a word on the same line.
    if (main.mask >> lowest == 0x10001)
        return Finding{"data_line", say("Consistent with one bad data line"), evidence, advice};
    if (std::popcount(main.mask) >= 6 && main.mask >> (lowest / 8 * 8) <= 0xFF)
        return Finding{"byte_lane", say("Consistent with one bad byte lane"), evidence, advice};
    return {};
}

Finding unclear(const RunRecord& record) {
    return {"unclear", say("The cause is unclear"),
            record.errors.words < 5 ? say("There are too few errors to show a pattern.")
                                    : say("The errors fit no single pattern."),
            say("The errors are real all the same. Run longer at stock settings to gather more evidence.")};
}

MaybeFinding warmUp(const RunRecord& record) {
    if (!record.firstErrorSeconds || record.firstErrorIteration < 2)
        return {};
    // At the rate since they began, the clean iterations must have been most unlikely.
    const auto hit = std::ranges::count_if(record.rows, [](const auto& row) { return row.errorWords > 0; });
    const auto clean = record.firstErrorIteration - 1;
    const auto expectedBefore = ratio(hit, record.current.iteration - clean) * static_cast<double>(clean);
    if (hit < 5 || expectedBefore < 10)
        return {};
    return Finding{
        "warm_up", say("Began after warm-up"),
        say("The first {} were clean; after that, errors kept coming.", formatDuration(*record.firstErrorSeconds)),
        say("Check the memory's cooling: thermal pads, fans and dust.")};
}

} // namespace

std::vector<Finding> diagnose(const RunRecord& record) {
    std::vector<Finding> findings;
    if (record.errors.words > 0) {
        for (const auto rule :
             {singleEvent, arithmetic, fading, deadChannel, mirroredCapacity, addressing, fixedCells, dataLines})
            if (auto finding = findings.empty() ? rule(record) : std::nullopt)
                findings.push_back(std::move(*finding));
        if (findings.empty())
            findings.push_back(unclear(record));
        if (auto finding = warmUp(record))
            findings.push_back(std::move(*finding));
    }
    if (record.eccUncorrected > 0)
        findings.push_back({"ecc_uncorrected", say("The card's ECC could not correct some errors"),
                            say("Its counter rose by {} during the run.", formatCount(record.eccUncorrected)),
                            say("Take the card out of service and report it to its vendor.")});
    if (record.has(Notice::RemappingFailed))
        findings.push_back({"remapping_failed", say("The card has a bad row of memory that it cannot replace"),
                            say("Its own health record says that row remapping failed."),
                            say("Take the card out of service and report it to its vendor.")});
    return findings;
}

} // namespace vrs
