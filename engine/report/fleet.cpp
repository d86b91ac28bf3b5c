#include "report/fleet.h"

#include "base/text.h"
#include "diagnosis/gaps.h"
#include "diagnosis/verdict.h"
#include "journal/journal.h"
#include "wording/facts.h"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <utility>

namespace vrs {
namespace {

// The simulator and the counting of errors both cost speed, which would say nothing about the card.
bool comparable(const RunRecord& record) {
    return !record.simulated() && record.errors.words == 0 && sustainedBandwidth(record) > 0;
}

void condense(RunRecord& record) {
    record.rows = record.totalsByTest();
    record.rows.shrink_to_fit();
    // The one point that is left must show the same working clock, or a partial pass would become a full one.
    auto whole = record.extremes();
    whole.seconds = 1;
    whole.sensors.memoryMegahertz = workingMemoryMegahertz(record);
    record.timeline = std::vector{whole};
    record.start.device.answers.clear();
}

void compareWithPeers(Fleet& fleet) {
    std::map<std::string, std::vector<double>> speedsByModel;
    for (const auto& entry : fleet)
        if (comparable(entry.record))
            speedsByModel[entry.record.start.device.name].push_back(sustainedBandwidth(entry.record));
    for (auto& [model, speeds] : speedsByModel)
        std::ranges::sort(speeds);
    for (auto& entry : fleet)
        if (const auto& speeds = speedsByModel[entry.record.start.device.name];
            comparable(entry.record) && speeds.size() > 1)
            entry.shareOfPeers = sustainedBandwidth(entry.record) / speeds[speeds.size() / 2];
}

} // namespace

std::vector<RunRecord> readOrMissing(const fs::path& journal) {
    try {
        return readJournal(journal);
    } catch (const FileError& error) {
        return {failedRun({}, {Ending::Missing, quotedCause(error)})};
    }
}

Fleet readFleet(const std::vector<fs::path>& journals, bool whole) {
    Fleet fleet;
    fleet.reserve(journals.size());
    std::mutex adding;
    const auto add = [&](std::size_t position) {
        auto records = readOrMissing(journals[position]);
        for (std::size_t run = 0; run < records.size(); ++run) {
            if (!whole && verdictOf(records[run]) == Verdict::Pass)
                condense(records[run]);
            const std::lock_guard lock(adding);
            fleet.push_back(
                {plainText(textOf(journals[position].stem())), std::move(records[run]), {}, {position, run}});
        }
    };
    {
        std::atomic<std::size_t> next = 0;
        std::vector<std::jthread> readers;
        for (unsigned i = 0; i < std::clamp(std::thread::hardware_concurrency(), 1U, 8U); ++i)
            readers.emplace_back([&] {
                for (auto position = next++; position < journals.size(); position = next++)
                    add(position);
            });
    }
    compareWithPeers(fleet);
    // A stable sort would hold a second copy of the records.
    std::ranges::sort(fleet, [](const FleetEntry& a, const FleetEntry& b) {
        return std::tuple(troubleOf(b.record), b.slow(), a.position) <
               std::tuple(troubleOf(a.record), a.slow(), b.position);
    });
    return fleet;
}

} // namespace vrs
