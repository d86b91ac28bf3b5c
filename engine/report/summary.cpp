#include "report/reports.h"

#include "base/text.h"
#include "memtests/catalogue.h"
#include "report/finding_text.h"
#include "report/verdict_text.h"
#include "report/wording.h"

#include <algorithm>

namespace vrs {

std::string summaryText(const RunRecord& record) {
    const auto verdict = verdictText(record);
    const auto& plan = record.start.plan;
    std::vector<std::string> lines{fmt::format("{}: {}", deviceLabel(record.start.device), verdict.headline),
                                   verdict.scope};
    for (const auto& notice : record.notices)
        lines.push_back(noticeLine(notice));
    for (const auto& finding : findingTexts(record))
        lines.push_back(fmt::format("{}. {} {}", finding.title, finding.evidence, finding.nextStep));
    if (record.work.bytesMoved > 0)
        lines.push_back(say("Bandwidth: {}. Copy bandwidth: {}. Highest core temperature: {}.",
                            bandwidthText(sustainedBandwidth(record), record.card),
                            bandwidthText(record.coverage.copyBytesPerSecond, {}),
                            readingText(record.extremes().sensors.coreCelsius, "°C")));
    if (!record.start.device.name.empty())
        lines.push_back(say("VRAMscope {}, preset {}, seed {}, driver {}, {}.", record.start.version, presetText(plan),
                            plan.seed, record.start.device.driver, startTimeText(record)));
    if (!plan.note.empty())
        lines.push_back(say("Note: {}", plan.note));
    lines.push_back(verdict.nextStep);
    return joined(lines, "\n") + '\n';
}

std::string tableText(const Table& table) {
    auto rows = table.rows;
    rows.insert(rows.begin(), table.headings);
    std::vector<std::size_t> widths(table.headings.size());
    for (const auto& row : rows)
        for (std::size_t column = 0; column < row.size(); ++column)
            widths[column] = std::max(widths[column], row[column].size());
    std::string text;
    for (const auto& row : rows) {
        for (std::size_t column = 0; column < row.size(); ++column)
            text += fmt::format("{:<{}}", row[column], widths[column] + 2);
        text.erase(text.find_last_not_of(' ') + 1);
        text += '\n';
    }
    return text;
}

std::string finalLine(const Records& records) {
    std::uint64_t count = 0;
    for (const auto& record : records)
        count += record.errorCount();
    const auto* const mark = std::ranges::any_of(records, &RunRecord::simulated) ? " (SIMULATED)" : "";
    const auto worst = worstVerdict(records);
    if (worst == Verdict::Pass || worst == Verdict::ErrorsFound)
        return fmt::format("Final error count: {} errors{}\n", count, mark);
    return fmt::format("Final error count: unknown ({}){}\n", verdictId(worst), mark);
}

Table comparisonTable(const Records& records) {
    Table table{{""}};
    for (const auto& record : records) {
        Facts facts{{say("Verdict"), verdictText(record).headline},
                    {say("Wrong words"), formatCount(record.errors.words)}};
        for (const auto& finding : findingTexts(record))
            facts.push_back({facts.size() == 2 ? say("Finding") : say("Also"), finding.title});
        for (const auto& more : {runFacts(record), sensorFacts(record), cardFacts(record.start.device, record.card)})
            facts.insert(facts.end(), more.begin(), more.end());
        for (const auto& row : record.totalsByTest())
            facts.push_back({testName(row.test), say("{} wrong, {}", formatCount(row.errorWords),
                                                     formatBandwidth(row.work.bytesPerSecond()))});

        // A row that only this run has goes in after the row that precedes it here.
        auto next = table.rows.begin();
        for (const auto& fact : facts) {
            auto row = std::ranges::find_if(table.rows, [&](const auto& cells) { return cells.front() == fact.label; });
            if (row == table.rows.end()) {
                row = table.rows.emplace(next, records.size() + 1);
                row->front() = fact.label;
            }
            row->at(table.headings.size()) = fact.value;
            next = row + 1;
        }
        table.headings.push_back(startTimeText(record));
    }
    return table;
}

Table fleetTable(const Fleet& fleet) {
    Table table{{say("Journal"), say("Device"), say("Verdict"), say("Errors"), say("Tested"), say("Bandwidth"),
                 say("Remarks")}};
    for (const auto& entry : fleet) {
        const auto& record = entry.record;
        std::vector<std::string> remarks{causeText(record.end.cause)};
        if (entry.slow())
            remarks.push_back(say("SLOW: {:.0f}% of its model's median.", *entry.shareOfPeers * 100));
        for (const auto& finding : findingTexts(record))
            remarks.push_back(finding.title + '.');
        for (const auto& notice : record.notices)
            remarks.push_back(notice.warns() ? noticeText(notice) : "");
        const bool tested = record.work.bytesChecked > 0;
        table.rows.push_back({entry.journal, deviceLabel(record.start.device), verdictText(record).headline,
                              tested ? formatCount(record.errorCount()) : "",
                              tested ? formatBytes(record.coverage.bytesTested) : "",
                              tested ? bandwidthText(sustainedBandwidth(record), {}) : "", joined(remarks, " ")});
    }
    return table;
}

} // namespace vrs
