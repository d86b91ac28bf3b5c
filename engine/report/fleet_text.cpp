#include "report/reports.h"

#include "base/text.h"
#include "diagnosis/assessment.h"
#include "wording/cards.h"
#include "wording/verdict_text.h"

#include <algorithm>

namespace vrs {
namespace {

// Short names, so that a row stays on one line. The manual lists them.
std::vector<std::string> causesOf(const FleetEntry& entry, bool exact) {
    const auto& record = entry.record;
    std::vector<std::string> causes;
    const auto& assessment = entry.assessment;
    for (const auto& finding : assessment.findings)
        causes.emplace_back(finding.id());
    if (!assessment.gaps.empty())
        causes.emplace_back("partial");
    if (record.end.ending != Ending::Completed)
        causes.emplace_back(exact && record.end.cause.code > Cause::Quoted ? Cause::ids.at(record.end.cause.code)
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
        for (const auto& cause : causesOf(entry, false))
            ++runsByCause[cause];
    std::vector<std::pair<std::string, std::uint64_t>> commonest(runsByCause.begin(), runsByCause.end());
    std::ranges::stable_sort(commonest, std::greater(), [](const auto& cause) { return cause.second; });
    std::vector<std::string> causes;
    causes.reserve(commonest.size());
    for (auto& [cause, runs] : commonest) {
        std::ranges::replace(cause, '_', ' ');
        causes.push_back(fmt::format("{} {}", formatCount(runs), cause));
    }
    return causes.empty() ? "" : say("Causes and warnings: {}.", joined(causes, ", "));
}

// A simulated run says nothing of its card.
std::string countsLine(const Fleet& fleet) {
    std::vector<Outcome> outcomes;
    std::ranges::transform(fleet, std::back_inserter(outcomes), [](const FleetEntry& entry) {
        return entry.record.simulated() ? Outcome::NoResult : entry.assessment.outcome();
    });
    return outcomesText(outcomes);
}

Table fleetTable(const Fleet& fleet) {
    Table table{.headings = {say("Journal"), say("Started, UTC"), say("Device"), say("Verdict"), say("Errors"),
                             say("Tested"), say("Bandwidth"), say("Core heat"), say("Memory heat"), say("ECC"),
                             say("Causes and warnings")},
                .numeric = {4, 5, 6, 7, 8, 9}};
    for (const auto& entry : fleet) {
        const auto& record = entry.record;
        const auto sensors = record.extremes().sensors;
        const auto heat = [](std::optional<double> celsius) { return celsius ? readingText(celsius, "°C") : ""; };
        const bool tested = record.work.bytesChecked > 0;
        table.add(
            {entry.journal, record.start.unixSeconds > 0 ? timeText(record.start.unixSeconds).substr(0, 16) : "",
             record.start.device.name.empty() ? "" : record.start.device.name + ' ' + cardName(record.start.device),
             verdictText(record).headline, tested ? formatCount(record.errorCount()) : "",
             tested ? formatBytes(record.coverage.bytesTested) : "",
             tested ? bandwidthText(sustainedBandwidth(record)) : "", heat(sensors.coreCelsius),
             heat(sensors.memoryCelsius),
             sensors.eccCorrected ? formatCount(record.eccCorrected + record.eccUncorrected) : "",
             joined(causesOf(entry, true), " ")},
            entry.assessment.tone);
    }
    return table;
}

} // namespace vrs
