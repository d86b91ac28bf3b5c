#include "report/fleet.h"

#include "base/text.h"
#include "diagnosis/verdict.h"
#include "journal/journal.h"
#include "report/facts.h"

#include <algorithm>
#include <atomic>
#include <utility>

namespace vrs {
namespace {

// The simulator and the counting of errors both cost speed, which would say nothing about the card.
bool comparable(const RunRecord& record) {
    return !record.simulated() && record.errors.words == 0 && sustainedBandwidth(record) > 0;
}

void condense(RunRecord& record) {
    record.rows = record.totalsByTest();
    record.timeline = std::vector{record.extremes()};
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
        return {failedRun({}, {Ending::Missing, Cause::quoting(plainText(error.what()))})};
    }
}

Fleet readFleet(const std::vector<fs::path>& journals, bool whole) {
    std::vector<std::vector<RunRecord>> runs(journals.size());
    {
        std::atomic<std::size_t> next = 0;
        std::vector<std::jthread> readers;
        for (unsigned i = 0; i < std::clamp(std::thread::hardware_concurrency(), 1U, 8U); ++i)
            readers.emplace_back([&] {
                for (auto index = next++; index < journals.size(); index = next++)
                    for (auto& record : runs[index] = readOrMissing(journals[index]))
                        if (!whole && verdictOf(record) == Verdict::Pass)
                            condense(record);
            });
    }
    Fleet fleet;
    fleet.reserve(journals.size());
    for (std::size_t i = 0; i < journals.size(); ++i)
        for (auto& record : std::exchange(runs[i], {}))
            fleet.push_back({plainText(textOf(journals[i].stem())), std::move(record)});
    compareWithPeers(fleet);
    std::ranges::stable_sort(fleet, std::greater(), [](const FleetEntry& entry) {
        return std::tuple(severity(verdictOf(entry.record)), entry.record.errorCount(), entry.slow(),
                          std::ranges::count(entry.record.notices, true, &Notice::warns));
    });
    return fleet;
}

} // namespace vrs
