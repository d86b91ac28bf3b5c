#include "diagnosis/findings.h"

#include "diagnosis/channels.h"
#include "diagnosis/lasting_faults.h"
#include "diagnosis/other_parts.h"
#include "diagnosis/recurrence.h"
#include "diagnosis/slips.h"

#include <algorithm>
#include <numeric>
#include <set>

namespace vrs {
namespace {

using Samples = std::vector<ErrorSample>;

constexpr std::uint64_t burstBytes = 64;
// Strays below this share of the errors are no second fault.
constexpr double leastShareOfFault = 0.1;
constexpr std::size_t leastErrorsOfSecondFault = 5;

// A word that stays wrong is read again by later sweeps, and even by the next memory test.
Samples withoutRereads(Samples samples) {
    std::set<ErrorSample::Identity> seen;
    std::erase_if(samples, [&](const auto& s) { return !seen.insert(s.identity()).second; });
    std::ranges::sort(samples, {}, [](const ErrorSample& s) { return std::tie(s.iteration, s.test, s.offset); });
    return samples;
}

// The wrong bits of each group of neighbouring errors of one memory test.
std::vector<std::uint32_t> clustersOf(const Samples& sorted, std::uint64_t gapBetweenWideErrors) {
    std::vector<std::uint32_t> clusters;
    const ErrorSample* last = nullptr;
    for (const auto& sample : sorted) {
        const bool near = last != nullptr && last->iteration == sample.iteration && last->test == sample.test &&
                          sample.offset - last->offset < (isWide(clusters.back()) ? gapBetweenWideErrors : burstBytes);
        (near ? clusters.back() : clusters.emplace_back()) |= sample.wrongBits();
        last = &sample;
    }
    return clusters;
}

// A second read in the kernel can come from the cache, so it tells something only if it was right.
void addRereads(Values& values, const Samples& samples, const FollowUp& followUp) {
    const auto rightAtOnce = std::ranges::count_if(samples, [](const auto& s) { return s.reread == s.expected; });
    const bool fromChips = followUp.healed + followUp.stayed > 0;
    values["healed"] = fromChips ? followUp.healed : rightAtOnce;
    values["stayed"] = followUp.stayed;
    values["reread"] = fromChips ? followUp.healed + followUp.stayed : samples.size();
}

// For errors that did not come back at their places.
void explainPassingErrors(const RunRecord& record, LastingFaults lasting, std::vector<Finding>& findings) {
    auto samples = withoutRereads(std::move(lasting.rest));
    if (samples.empty())
        return;
    Values rereads{{"offset", samples.front().offset}, {"test", samples.front().test}};
    addRereads(rereads, samples, lasting.findings.empty() ? record.followUp : FollowUp());
    const auto add = [&](Finding finding) {
        finding.values.insert(rereads.begin(), rereads.end());
        findings.push_back(std::move(finding));
    };

    const auto all = samples.size();
    const auto slips = takeSlips(samples, record);
    // Only a few words of a garbled block are sampled, and they can lie as far apart as the block is long.
    const auto blockBytes = std::clamp(record.errors.wideWords * wordBytes, 8 * KiB, solidBlockBytes);
    const auto events = clustersOf(samples, blockBytes).size();
    if (findings.empty() && events + slips == 1)
        return add({Finding::SingleEvent, false, {{"slips", slips}}});
    if (slips > 1)
        findings.push_back({Finding::Arithmetic, false, {{"count", slips}}});

    auto errors = clustersOf(samples, burstBytes);
    const auto bursts = errors.size();
    while (auto finding = takeLineFinding(errors, record))
        add(std::move(*finding));
    const double share = lasting.shareOfRest * ratio(samples.size(), all) * ratio(errors.size(), bursts);
    // Slight errors are sampled apart from gross ones, so beside a flood their share says nothing.
    const bool flood = lasting.widespread || (!findings.empty() && record.errors.words > 20 * record.samples.size());
    const bool secondFault = !flood && share >= leastShareOfFault && errors.size() >= leastErrorsOfSecondFault;
    if (record.followUp.rounds > 0 && (findings.empty() || secondFault))
        add({Finding::Marginal, false, {{"events", errors.size()}}});
}

void explainChannels(const std::vector<std::uint64_t>& placesByChannel, std::vector<Finding>& findings) {
    Values values{{"parts", placesByChannel.size()},
                  {"all_places", std::accumulate(placesByChannel.begin(), placesByChannel.end(), 0.0)}};
    if (const auto found = concentrationOf(placesByChannel)) {
        values.insert({{"few_parts", found->channels}, {"places", found->places}, {"chance", found->chance}});
        findings.push_back({Finding::FewChannels, std::ranges::any_of(findings, &Finding::cameBack), values});
    } else if (isSpread(placesByChannel)) {
        values["reached"] = std::ranges::count_if(placesByChannel, [](auto places) { return places > 0; });
        findings.push_back({Finding::AllChannels, false, values});
    }
}

// At the rate since the errors began, the clean iterations before them must have been most unlikely.
bool beganAfterWarmUp(const RunRecord& record) {
    if (record.firstErrorIteration < 2)
        return false;
    const auto hit = std::ranges::count_if(record.rows, [](const auto& row) { return row.errorWords > 0; });
    const auto clean = record.firstErrorIteration - 1;
    return hit >= 5 && ratio(hit, record.current.iteration - clean) * static_cast<double>(clean) >= 10;
}

} // namespace

std::vector<Finding> diagnose(const RunRecord& record) {
    std::vector<Finding> findings;
    if (record.errors.words > 0) {
        auto lasting = findLastingFaults(record);
        findings = lasting.findings;
        explainPassingErrors(record, std::move(lasting), findings);
        if (findings.empty())
            findings.push_back({Finding::Unclear});
        // Where a wrong calculation was stored says nothing about the memory.
        if (findings.size() > 1 || findings.front().code != Finding::Arithmetic)
            explainChannels(record.followUp.placesByChannel, findings);
        if (beganAfterWarmUp(record))
            findings.push_back({Finding::WarmUp, false, {{"seconds", record.firstErrorSeconds.value_or(0)}}});
    }
    explainOtherParts(record, findings);
    if (record.eccUncorrected > 0)
        findings.push_back({Finding::EccUncorrected, true, {{"count", record.eccUncorrected}}});
    if (record.has(Notice::RemappingFailed))
        findings.push_back({Finding::RemappingFailed, true});

    // One fault can show both in places that came back and in places that did not. Two weak bits stay two.
    std::ranges::stable_sort(findings, {}, &Finding::code);
    const auto same = [](const Finding& a, const Finding& b) {
        return a.code == b.code && (a.code == Finding::FixedCells || a.code == Finding::Fading ||
                                    a.values.whole("bits") == b.values.whole("bits"));
    };
    findings.erase(std::unique(findings.begin(), findings.end(), same), findings.end());
    return findings;
}

} // namespace vrs
