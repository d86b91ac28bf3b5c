#include "diagnosis/judging.h"

#include "diagnosis/chance.h"

#include <algorithm>
#include <iterator>

namespace vrs {
namespace {

using Findings = std::vector<Finding>;

Findings findingIf(bool holds, const Finding& finding) {
    return holds ? Findings{finding} : Findings();
}

std::uint64_t distanceOf(std::uint64_t offset, std::uint64_t home) {
    return std::max(offset, home) - std::min(offset, home);
}

Findings cardsOwnVerdict(const Evidence& evidence) {
    auto findings = findingIf(evidence.record.eccUncorrected > 0, {Finding::EccUncorrected, {}, true});
    if (evidence.record.has(Notice::RemappingFailed))
        findings.push_back({Finding::RemappingFailed, {}, true});
    return findings;
}

// If offsets wrap around, each real word keeps the data of just one of them, so the words that are right are its size.
// The wrong ones then fill whole regions, and their data comes from far away.
std::uint64_t realBytesOf(const Evidence& evidence) {
    constexpr double nearlyAll = 0.9;
    constexpr double leastShareOfRegion = 0.3;
    // Both the real part of a false card and the part that it only claims are at least this share of it.
    constexpr double leastShareOfFalseCard = 1.0 / 32;
    const auto& [moved, followUp, coverage] =
        std::tie(evidence.places.moved, evidence.record.followUp, evidence.record.coverage);
    const auto tested = coverage.bytesTested;
    const auto far = std::ranges::count_if(moved, [&](const auto& p) {
        return distanceOf(p.offset, *p.homeOffset) >= scaled(tested, leastShareOfFalseCard);
    });
    std::uint64_t inSolidRegions = 0;
    for (const auto& [region, words] : followUp.provoked.regions)
        inSolidRegions +=
            ratio(words, coverage.regionBytes / wordBytes * followUp.rounds) > leastShareOfRegion ? words : 0;
    const double share = wrongShareOf(followUp, tested);
    const auto unit = tested >= 8 * MiB ? MiB : 64 * KiB;
    const bool wraps = ratio(far, moved.size()) >= nearlyAll && share >= leastShareOfFalseCard &&
                       ratio(inSolidRegions, followUp.provoked.words) >= nearlyAll;
    return wraps ? (scaled(tested, 1 - share) + unit / 2) / unit * unit : 0;
}

Findings wrongAddresses(const Evidence& evidence) {
    if (const auto& moved = evidence.places.moved; !moved.empty()) {
        const MisplacedData data{distanceOf(moved.front().offset, *moved.front().homeOffset), realBytesOf(evidence)};
        return {{data.realBytes > 0 ? Finding::MirroredCapacity : Finding::Addressing, data, true}};
    }
    // Only hashed data can be traced, and most tests use it.
    constexpr double leastShareTraced = 0.25;
    auto traced = evidence.places.transient;
    std::erase_if(traced, [](const auto& sample) { return !sample.homeOffset; });
    if (evidence.otherMemoryErrors.events < 2 ||
        ratio(traced.size(), evidence.places.transient.size()) < leastShareTraced)
        return {};
    return {{Finding::Addressing, MisplacedData{distanceOf(traced.front().offset, *traced.front().homeOffset)}}};
}

// Beside a larger fault, a few places of another kind are only its ragged edge.
Findings deadStripes(const Evidence& evidence) {
    constexpr double leastShareOfPlaces = 1.0 / 8;
    const auto& record = evidence.record;
    if (record.followUp.rounds == 0) {
        const double share = ratio(record.errors.wideWords, record.work.bytesChecked / wordBytes);
        return findingIf(share * mostChannels >= 1 && evidence.transientLines.empty() && evidence.places.bits == 0 &&
                             evidence.otherMemoryErrors.events > 1,
                         {Finding::DeadChannel, BadStripes{share}});
    }
    return findingIf(
        ratio(evidence.otherStripes.size(), evidence.places.striped.size() + evidence.places.moved.size()) >
            leastShareOfPlaces,
        {Finding::DeadChannel, BadStripes{wrongShareOf(record.followUp, record.coverage.bytesTested)}, true});
}

Findings badCells(const Evidence& evidence) {
    Findings findings;
    for (const auto& [code, places] :
         {std::pair(Finding::FixedCells, &evidence.places.cells), {Finding::Fading, &evidence.places.faded}}) {
        BadPlaces bad{places->size(), places->empty() ? 0 : places->front().offset};
        for (const auto& place : *places)
            bad.bits |= place.bitsWrong;
        if (bad.count > 0)
            findings.push_back({code, bad, code == Finding::Fading || evidence.places.cellsRepeat});
    }
    return findings;
}

Findings badLines(const Evidence& evidence) {
    constexpr std::array codes{Finding::WeakBit, Finding::DataLine, Finding::ByteLane, Finding::DataLine};
    Findings findings;
    for (const auto* lines : {&evidence.lastingLines, &evidence.transientLines})
        for (const auto& line : *lines)
            findings.push_back({codes.at(line.kind), line, lines == &evidence.lastingLines});
    return findings;
}

Findings looseErrors(const Evidence& evidence) {
    auto findings = findingIf(evidence.otherMemoryErrors.events > 0, {Finding::Marginal, evidence.otherMemoryErrors});
    for (const auto& [code, errors] : evidence.otherParts)
        findings.push_back({code, errors});
    return findings;
}

Findings badUnit(const Evidence& evidence) {
    // Stray errors are seen by any unit, so the bad one need not have seen them all.
    constexpr double leastShare = 2.0 / 3;
    // A card with one or two units is bound to see most errors in one of them.
    constexpr double leastTimesFairShare = 1.8;
    // Some units get more of the work than others, so the odds alone are too bold for a handful of events.
    constexpr std::uint64_t leastEvents = 5;
    std::uint64_t all = 0;
    auto units = evidence.record.start.device.answers.whole("compute_units");
    for (const auto& [unit, events] : evidence.eventsByUnit) {
        all += events;
        units = std::max<std::uint64_t>(units, unit);
    }
    for (const auto& [unit, events] : evidence.eventsByUnit)
        if (events >= leastEvents &&
            ratio(events, all) >= std::max(leastShare, leastTimesFairShare * ratio(1, units)) &&
            static_cast<double>(units) * chanceOfAtLeast(events, ratio(all, units)) < mostChanceOfLuck)
            return {{Finding::ComputeUnit, UnitSightings{unit - 1, events, all}}};
    return {};
}

Findings channels(const Evidence& evidence) {
    const auto& placesByChannel = evidence.record.followUp.placesByChannel;
    if (const auto few = concentrationOf(placesByChannel))
        return {{Finding::FewChannels, *few, evidence.places.bits != 0}};
    const auto spread = spreadOf(placesByChannel);
    return spread ? Findings{{Finding::AllChannels, *spread}} : Findings();
}

// Iterations at another clock say nothing about warmth. The work before the clock's first reading is no step.
bool changedClockInTune(const RunRecord& record) {
    const auto& steps = record.tuning.steps;
    const auto read = std::ranges::count_if(steps, [](const auto& step) { return step.memoryMegahertz.has_value(); });
    return record.start.plan.tunes() && (read > 0 ? read : std::ssize(steps)) > 1;
}

// At the rate since the errors began, the clean iterations before them must have been most unlikely.
Findings warmUp(const Evidence& evidence) {
    constexpr std::int64_t leastTestsHit = 5;
    constexpr double leastHitsExpected = 10;
    const auto& record = evidence.record;
    if (changedClockInTune(record))
        return {};
    const auto hit = std::ranges::count_if(record.rows, [](const auto& row) { return row.errorWords > 0; });
    const auto clean = std::max<std::uint64_t>(record.firstErrorIteration, 1) - 1;
    // The tests of the other parts do not run in every iteration, so each is held against its own earlier turns.
    const auto beganLate = [&](const PartErrors& part) {
        auto turns = record.rows;
        std::erase_if(turns, [&](const TestRow& row) { return row.test != part.test; });
        const auto first = std::ranges::find_if(turns, [](const TestRow& row) { return row.partErrors > 0; });
        return part.events >= leastTestsHit &&
               ratio(part.events * (first - turns.begin()), turns.end() - first) >= leastHitsExpected;
    };
    const bool inMemory =
        hit >= leastTestsHit && ratio(hit * clean, record.current.iteration - clean) >= leastHitsExpected;
    return findingIf(inMemory || (hit == 0 && std::ranges::any_of(record.partErrors, beganLate)), {Finding::WarmUp});
}

Findings loadSteps(const Evidence& evidence) {
    return findingIf(evidence.failedSteps > 0, {Finding::LoadSteps});
}

} // namespace

std::vector<Finding> applyRules(const Evidence& evidence) {
    Findings findings;
    for (const auto rule : {cardsOwnVerdict, wrongAddresses, deadStripes, badCells, badLines, looseErrors, badUnit,
                            channels, warmUp, loadSteps})
        std::ranges::copy(rule(evidence), std::back_inserter(findings));
    return findings;
}

} // namespace vrs
