#include "report/fleet.h"

#include "base/text.h"
#include "journal/journal.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <mutex>
#include <utility>

namespace vrs {
namespace {

// The signs rest on the timeline, so they are kept as notices.
void condense(RunRecord& record, const Assessment& assessment) {
    record.notices = assessment.notices;
    record.rows = record.totalsByTest();
    record.rows.shrink_to_fit();
    // The one point that is left must show the same working clock, or a partial pass would become a full one.
    auto whole = record.extremes();
    whole.seconds = 1;
    whole.sensors.memoryMegahertz = workingMemoryMegahertz(record);
    record.timeline = std::vector{whole};
    record.start.device.answers.clear();
}

// Where journals have the same name, their folders tell them apart.
std::vector<std::string> namesOf(const std::vector<fs::path>& journals) {
    std::map<fs::path, int> uses;
    for (const auto& journal : journals)
        ++uses[journal.stem()];
    std::vector<std::string> names;
    names.reserve(journals.size());
    for (const auto& journal : journals)
        names.push_back(
            plainText(textOf(uses[journal.stem()] > 1 ? journal.parent_path() / journal.stem() : journal.stem())));
    return names;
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
    const auto names = namesOf(journals);
    std::mutex adding;
    const auto add = [&](std::size_t position) {
        auto records = readOrMissing(journals[position]);
        for (std::size_t run = 0; run < records.size(); ++run) {
            auto assessment = assess(records[run]);
            if (!whole && assessment.verdict == Verdict::Pass)
                condense(records[run], assessment);
            const std::lock_guard lock(adding);
            fleet.push_back({names[position], std::move(records[run]), std::move(assessment), {position, run}});
        }
    };
    std::atomic<std::size_t> next = 0;
    std::vector<std::future<void>> readers;
    for (unsigned i = 0; i < std::clamp(std::thread::hardware_concurrency(), 1U, 8U); ++i)
        readers.push_back(std::async([&] {
            for (auto position = next++; position < journals.size(); position = next++)
                add(position);
        }));
    for (auto& reader : readers)
        reader.get();

    std::vector<std::pair<const RunRecord*, Assessment*>> peers;
    peers.reserve(fleet.size());
    for (auto& entry : fleet)
        peers.emplace_back(&entry.record, &entry.assessment);
    compareWithPeers(peers);
    // A stable sort would hold a second copy of the records.
    std::ranges::sort(fleet, [](const FleetEntry& a, const FleetEntry& b) {
        return std::tie(b.assessment.trouble, b.assessment.slowerThanPeers, a.position) <
               std::tie(a.assessment.trouble, a.assessment.slowerThanPeers, b.position);
    });
    return fleet;
}

} // namespace vrs
