#include "report/reports.h"

#include "base/text.h"
#include "diagnosis/assessment.h"
#include "wording/verdict_text.h"

#include <algorithm>

namespace vrs {
namespace {

// Short names, so that a row stays on one line. The manual lists them.
std::vector<std::string> causesOf(const FleetEntry& entry) {
    const auto& record = entry.record;
    std::vector<std::string> causes;
    const auto& assessment = entry.assessment;
    for (const auto& finding : assessment.findings)
        causes.emplace_back(finding.id());
    if (!assessment.gaps.empty())
        causes.emplace_back("partial");
    if (record.end.ending != Ending::Completed)
        causes.emplace_back(record.end.cause.code > Cause::Quoted ? Cause::ids.at(record.end.cause.code)
                                                                  : endingId(record.end.ending));
    for (const auto& notice : assessment.notices)
        if (notice.isFlagged())
            causes.emplace_back(notice.id());
    if (assessment.slowerThanPeers)
        causes.emplace_back("slower_than_peers");
    return causes;
}

} // namespace

std::string causesLine(const Fleet& fleet) {
    std::map<std::string, std::uint64_t> runsByCause;
    for (const auto& entry : fleet)
        for (const auto& cause : causesOf(entry))
            ++runsByCause[cause];
    std::vector<std::pair<std::string, std::uint64_t>> commonest(runsByCause.begin(), runsByCause.end());
    std::ranges::stable_sort(commonest, std::greater(), [](const auto& cause) { return cause.second; });
    std::vector<std::string> causes;
    causes.reserve(commonest.size());
    for (const auto& [cause, runs] : commonest)
        causes.push_back(fmt::format("{} {}", formatCount(runs), cause));
    const auto passed = std::ranges::count_if(
        fleet, [](const FleetEntry& e) { return e.assessment.verdict == Verdict::Pass && !e.record.simulated(); });
    return joined({say("{} of {} runs passed.", formatCount(passed), formatCount(fleet.size())),
                   causes.empty() ? "" : say("Causes and warnings: {}.", joined(causes, ", "))},
                  " ");
}

Table fleetTable(const Fleet& fleet) {
    Table table{.headings = {say("Journal"), say("Started, UTC"), say("Device"), say("Verdict"), say("Errors"),
                             say("Tested"), say("Bandwidth"), say("Core"), say("Memory"), say("ECC"),
                             say("Causes and warnings")},
                .numeric = {4, 5, 6, 7, 8, 9}};
    for (const auto& entry : fleet) {
        const auto& record = entry.record;
        const auto sensors = record.extremes().sensors;
        const auto heat = [](std::optional<double> celsius) { return celsius ? readingText(celsius, "°C") : ""; };
        const bool tested = record.work.bytesChecked > 0;
        table.add({entry.journal, record.start.unixSeconds > 0 ? timeText(record.start.unixSeconds).substr(0, 16) : "",
                   joined({record.start.device.name, record.start.device.pciAddress}, " "),
                   verdictText(record).headline, tested ? formatCount(record.errorCount()) : "",
                   tested ? formatBytes(record.coverage.bytesTested) : "",
                   tested ? bandwidthText(sustainedBandwidth(record)) : "", heat(sensors.coreCelsius),
                   heat(sensors.memoryCelsius),
                   sensors.eccCorrected ? formatCount(record.eccCorrected + record.eccUncorrected) : "",
                   joined(causesOf(entry), " ")},
                  entry.assessment.tone);
    }
    return table;
}

} // namespace vrs
