#include "diagnosis/other_parts.h"

#include "diagnosis/chance.h"
#include "diagnosis/verdict.h"

#include <algorithm>
#include <set>

namespace vrs {
namespace {

constexpr double mostChanceOfBlame = 1e-3;
// Stray errors are seen by any unit, so the bad one need not have seen them all.
constexpr double leastShareOfUnit = 2.0 / 3;
// A card with one or two units is bound to see most errors in one of them.
constexpr double leastTimesFairShare = 1.8;

// Sightings are separate events, so each page of memory counts once, however often it was read.
std::optional<Finding> suspectUnit(const RunRecord& record) {
    std::map<std::uint32_t, std::uint64_t> sightings;
    std::set<std::uint64_t> pages;
    for (const auto* samples : {&record.samples, &record.followUp.fresh})
        for (const auto& sample : *samples)
            sightings[sample.unit] += pages.insert(sample.offset / (4 * KiB)).second ? 1 : 0;
    // The cache test can give one place to the same unit in every launch, so its errors may follow the place instead.
    for (const auto& part : record.partErrors)
        for (const auto& [unit, groups] : part.groupsByUnit)
            sightings[unit] += part.test == "cache" ? 0 : groups;
    sightings.erase(0);
    std::uint64_t all = 0;
    for (const auto& [unit, count] : sightings)
        all += count;
    const auto units = std::max<std::uint64_t>(record.start.device.answers.whole("compute_units"),
                                               sightings.empty() ? 1 : sightings.rbegin()->first);
    const double leastShare = std::max(leastShareOfUnit, leastTimesFairShare / static_cast<double>(units));
    for (const auto& [unit, count] : sightings)
        if (ratio(count, all) >= leastShare && count >= 5 &&
            (count > 50 ||
             static_cast<double>(units) * chanceOfAtLeast(count, all, ratio(1, units)) < mostChanceOfBlame / 100))
            return Finding{Finding::ComputeUnit, true, {{"unit", unit - 1}, {"errors", count}, {"of", all}}};
    return std::nullopt;
}

// How many errors this test would have had at the rate of the tests of the memory.
double expectedFromMemory(const PartErrors& part, const RunRecord& record) {
    std::uint64_t bytes = 0;
    for (const auto& row : record.rows)
        bytes += row.test == part.test ? row.work.bytesChecked : 0;
    return ratio(record.errors.words, record.work.bytesChecked) * static_cast<double>(bytes);
}

// Memory that fails at random also spoils some of the data that crosses the link.
bool exceedsMemory(const PartErrors& part, const RunRecord& record) {
    const double expected = expectedFromMemory(part, record);
    constexpr std::uint64_t tries = 1000;
    return static_cast<double>(part.count) > 10 * expected + 10 ||
           chanceOfAtLeast(std::min(part.count, tries), tries, expected / tries) < mostChanceOfBlame;
}

// All data passes through the cache, so a bad one fails about as often here as in the tests of the memory.
bool keepsUpWithMemory(const PartErrors& part, const RunRecord& record) {
    return static_cast<double>(part.count) >= expectedFromMemory(part, record) / 4;
}

Part partOf(Finding::Code code) {
    if (code == Finding::ComputeUnit || code == Finding::LocalMemory || code == Finding::Arithmetic)
        return Part::Core;
    return code == Finding::Link ? Part::Link : code == Finding::Cache ? Part::Cache : Part::Memory;
}

} // namespace

void explainOtherParts(const RunRecord& record, std::vector<Finding>& findings) {
    if (auto unit = suspectUnit(record)) {
        findings = {std::move(*unit)};
        return;
    }
    for (const auto& part : record.partErrors) {
        const auto code = part.test == "link"           ? Finding::Link
                          : part.test == "cache"        ? Finding::Cache
                          : part.test == "local-memory" ? Finding::LocalMemory
                                                        : Finding::Arithmetic;
        if ((code == Finding::Link && !exceedsMemory(part, record)) ||
            (code == Finding::Cache && !keepsUpWithMemory(part, record)))
            continue;
        // All data passes through these two, so they explain every error that has no place of its own.
        if (code == Finding::Link || code == Finding::Cache)
            std::erase_if(findings, [](const Finding& f) { return !f.cameBack && partOf(f.code) == Part::Memory; });
        findings.push_back({code, false, {{"count", part.count}}});
    }
}

std::array<PartState, partIds.size()> partStates(const RunRecord& record) {
    std::array<PartState, partIds.size()> states{};
    const auto stateOf = [&](Part part) -> auto& {
        return states.at(static_cast<std::size_t>(part));
    };
    // A run that proves nothing about the card must not vouch for a part of it.
    const auto verdict = verdictOf(record);
    const bool vouches = record.iterationsDone > 0 && (verdict == Verdict::Pass || verdict == Verdict::ErrorsFound);
    for (const auto& row : record.totalsByTest())
        if (const auto* test = testWithId(row.test); test != nullptr && !row.unsupported && vouches)
            stateOf(test->part) = PartState::Sound;
    // Wrong words that another part explains leave the memory in doubt.
    if (record.errors.words > 0 || record.end.ending == Ending::TooLittleMemory)
        stateOf(Part::Memory) = PartState::NotTested;
    for (const auto& finding : diagnose(record))
        if (finding.mayBeCoreOrMemory())
            stateOf(Part::Core) = PartState::NotTested;
        else if (finding.code != Finding::WarmUp)
            stateOf(partOf(finding.code)) = PartState::Faulty;
    return states;
}

} // namespace vrs
