#include "diagnosis/lasting_faults.h"

#include "diagnosis/data_lines.h"
#include "diagnosis/recurrence.h"
#include "diagnosis/slips.h"
#include "memtests/catalogue.h"

#include <algorithm>
#include <set>

namespace vrs {
namespace {

using Places = std::vector<PlaceTrial>;

// A chip serves at least a hundredth of the memory, and one of its banks a fair part of that.
constexpr double leastStripeShare = 1.0 / 2000;
constexpr double surelyStripedShare = 1.0 / 100;

double wrongShareOf(const RunRecord& record) {
    return ratio(record.followUp.provoked.words, record.coverage.bytesTested / wordBytes * record.followUp.rounds);
}

Values describePlaces(const Places& places, const RunRecord& record) {
    std::uint32_t bits = 0;
    for (const auto& place : places)
        bits |= place.bitsWrongInRun;
    Values values{{"places", places.size()},
                  {"offset", places.front().offset},
                  {"bits", bits},
                  {"rounds", record.followUp.rounds},
                  {"wrong_share", wrongShareOf(record)}};
    // The range of all errors, so that it agrees with the map. It is given only if these places explain them all.
    if (const auto& regions = record.errors.regions;
        places.size() == record.followUp.places.size() && !regions.empty()) {
        values["begin"] = regions.begin()->first * record.coverage.regionBytes;
        values["end"] = (regions.rbegin()->first + std::uint64_t{1}) * record.coverage.regionBytes;
    }
    return values;
}

// If offsets wrap around, each real word keeps the data of just one of them, so the words that are right are its size.
Finding misaddressed(const Places& places, const RunRecord& record) {
    auto values = describePlaces(places, record);
    const auto distanceOf = [](const PlaceTrial& p) {
        return std::max(p.offset, *p.homeOffset) - std::min(p.offset, *p.homeOffset);
    };
    const auto tested = record.coverage.bytesTested;
    const auto far = std::ranges::count_if(places, [&](const PlaceTrial& p) { return distanceOf(p) >= tested / 16; });
    const auto& regions = record.followUp.provoked.regions;
    std::uint64_t inSolidRegions = 0;
    for (const auto& [region, words] : regions)
        inSolidRegions +=
            ratio(words, record.coverage.regionBytes / wordBytes * record.followUp.rounds) > 0.3 ? words : 0;
    const double share = wrongShareOf(record);
    values["distance"] = distanceOf(places.front());
    if (ratio(far, places.size()) < 0.9 || share < 1.0 / 32 ||
        ratio(inSolidRegions, record.followUp.provoked.words) < 0.9)
        return {Finding::Addressing, true, values};
    const auto unit = tested >= 8 * MiB ? MiB : 64 * KiB;
    values["real_bytes"] = (scaled(tested, 1 - share) + unit / 2) / unit * unit;
    values["tested_bytes"] = tested;
    return {Finding::MirroredCapacity, true, values};
}

void explainRewritten(const Places& places, const RunRecord& record, LastingFaults& faults) {
    const double share = wrongShareOf(record);
    const auto traced = std::ranges::count_if(places, [](const PlaceTrial& p) { return p.homeOffset.has_value(); });
    const auto inBlocks = std::ranges::count(places, true, &PlaceTrial::neighboursFail);
    faults.widespread = (share >= leastStripeShare && inBlocks >= 4) || share >= surelyStripedShare;
    Places moved;
    Places dead;
    Places cells;
    std::vector<std::uint32_t> lines;
    for (const auto& place : places) {
        const bool striped = faults.widespread && (place.neighboursFail || inBlocks < 4);
        if (place.homeOffset)
            moved.push_back(place);
        else if (!striped)
            cells.push_back(place);
        else if (isWide(place.bitsWrong))
            dead.push_back(place);
        else
            lines.push_back(place.bitsWrong);
    }
    if (!moved.empty())
        faults.findings.push_back(misaddressed(moved, record));
    const auto narrow = std::ssize(lines);
    while (auto finding = takeLineFinding(lines, record)) {
        finding->cameBack = true;
        faults.findings.push_back(std::move(*finding));
    }
    // Beside a larger fault, a few places of another kind are only its ragged edge.
    if (!dead.empty() && std::ssize(dead) * 8 > traced + narrow)
        faults.findings.push_back({Finding::DeadChannel, true, describePlaces(dead, record)});
    if (!cells.empty())
        faults.findings.push_back({Finding::FixedCells, true, describePlaces(cells, record)});
    if (faults.findings.empty())
        faults.findings.push_back({Finding::DeadChannel, true, describePlaces(places, record)});
}

bool testWaits(const std::string& id) {
    const auto* test = testWithId(id);
    return test != nullptr &&
           waitSeconds(test->steps(
               {.holdSeconds = 1, .endOffset = MiB, .largestBufferBytes = MiB, .smallestBufferBytes = MiB})) > 0;
}

// Without the follow-up's word, a place counts if it failed with other data, after being rewritten, again and again.
void explainRepeatsInRun(const RunRecord& record, LastingFaults& faults, std::set<std::uint64_t>& explained) {
    if (ratio(record.errors.words, record.work.bytesChecked / wordBytes) > 1e-3)
        return;
    std::map<std::uint64_t, std::vector<const ErrorSample*>> byOffset;
    for (const auto& sample : record.samples)
        if (!explained.contains(sample.offset / vectorBytes) && !isLogicTest(sample.test))
            byOffset[sample.offset].push_back(&sample);
    const bool crowded = ratio(byOffset.size() * byOffset.size(), record.coverage.bytesTested / wordBytes) > 1e-3;
    std::array<Places, 2> byKind;
    for (const auto& [offset, samples] : byOffset) {
        std::set<std::pair<std::string, std::uint64_t>> occasions;
        std::set<std::uint32_t> data;
        for (const auto* sample : samples) {
            occasions.emplace(sample->test, sample->iteration);
            data.insert(sample->expected);
        }
        if (std::min(occasions.size(), data.size()) < (crowded ? 4U : 2U))
            continue;
        const bool afterWaits =
            std::ranges::all_of(occasions, [](const auto& occasion) { return testWaits(occasion.first); });
        byKind.at(afterWaits ? 1 : 0).push_back({offset, samples.front()->expected ^ samples.front()->actual});
        explained.insert(offset / vectorBytes);
    }
    for (const auto code : {Finding::FixedCells, Finding::Fading})
        if (const auto& places = byKind.at(code == Finding::Fading ? 1 : 0); !places.empty())
            faults.findings.push_back({code, false, describePlaces(places, record)});
}

} // namespace

std::optional<Finding> takeLineFinding(std::vector<std::uint32_t>& errors, const RunRecord& record) {
    const auto line = findDataLine(errors);
    if (!line)
        return std::nullopt;
    std::uint64_t raised = 0;
    std::uint64_t lowered = 0;
    for (unsigned bit = 0; bit < 32; ++bit)
        if ((line->mask >> bit & 1) != 0) {
            raised += record.errors.raised.at(bit);
            lowered += record.errors.lowered.at(bit);
        }
    const Values values{{"bits", line->mask},
                        {"errors", line->errors},
                        {"of", errors.size()},
                        {"chance", line->chance},
                        {"raised_share", ratio(raised, raised + lowered)}};
    std::erase_if(errors, [&](auto bits) { return (bits & ~line->mask) == 0; });
    constexpr std::array codes{Finding::WeakBit, Finding::DataLine, Finding::ByteLane};
    return Finding{codes.at(line->kind), false, values};
}

LastingFaults findLastingFaults(const RunRecord& record) {
    const auto& followUp = record.followUp;
    std::map<Recurrence, Places> places;
    std::set<std::uint64_t> tried;
    std::set<std::uint64_t> explained;
    // The other end of a wrong address fails too, whenever it is written first.
    for (const auto& place : followUp.places)
        if (place.homeOffset)
            explained.insert(*place.homeOffset / vectorBytes);
    for (const auto& place : followUp.places) {
        if (!place.homeOffset && explained.contains(place.offset / vectorBytes))
            continue;
        const auto recurrence = recurrenceOf(place, followUp, record.coverage.bytesTested);
        places[recurrence].push_back(place);
        tried.insert(place.offset / vectorBytes);
        if (recurrence != Recurrence::None)
            explained.insert(place.offset / vectorBytes);
    }

    LastingFaults faults;
    if (const auto& rewritten = places[Recurrence::AfterRewriting]; !rewritten.empty())
        explainRewritten(rewritten, record, faults);
    if (const auto& replayed = places[Recurrence::InReplay]; !replayed.empty())
        faults.findings.push_back({Finding::FixedCells, true, describePlaces(replayed, record)});
    if (const auto& faded = places[Recurrence::AfterWait]; !faded.empty())
        faults.findings.emplace_back(Finding{Finding::Fading, true, describePlaces(faded, record)}).values["wait"] =
            followUp.waitSeconds;

    // Once some places have come back, one that was not tried may well belong with them.
    const bool onlyTried = !explained.empty();
    if (!faults.widespread)
        explainRepeatsInRun(record, faults, explained);
    std::size_t considered = 0;
    for (const auto* samples : {&record.samples, &followUp.fresh})
        for (const auto& sample : *samples) {
            if (onlyTried && !tried.contains(sample.offset / vectorBytes))
                continue;
            ++considered;
            if (!explained.contains(sample.offset / vectorBytes))
                faults.rest.push_back(sample);
        }
    faults.shareOfRest = ratio(faults.rest.size(), considered);
    return faults;
}

} // namespace vrs
