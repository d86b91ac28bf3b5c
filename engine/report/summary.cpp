#include "report/reports.h"

#include "base/text.h"
#include "wording/notice_text.h"
#include "wording/verdict_text.h"

#include <algorithm>

namespace vrs {

std::string verdictLine(const RunRecord& record) {
    const auto text = verdictText(record);
    const auto verdict = assess(record).verdict;
    return joined({fmt::format("{}: {}.", deviceLabel(record.start.device), text.headline),
                   record.earlier || assess(record).advisesClock() ? asSentence(text.answer) : "",
                   verdict == Verdict::ErrorsFound
                       ? joined({text.reason, record.has(Notice::Damaged) ? noticeText({Notice::Damaged}) : ""}, " ")
                   : verdict != Verdict::Pass ? joined({text.scope, warningsText(record)}, " ")
                   : text.tone == Tone::Good  ? ""
                                              : joined({text.action, text.reason}, " ")},
                  " ");
}

std::string summaryText(const RunRecord& record) {
    const auto verdict = verdictText(record);
    const auto& plan = record.start.plan;
    std::vector<std::string> parts;
    for (const auto& part : partFacts(record))
        parts.push_back(say("{}: {}.", part.label, part.value));
    auto evidence = evidenceOf(record);
    if (record.work.bytesMoved > 0) {
        const auto speed = sustainedBandwidth(record);
        const auto sensors = record.extremes().sensors;
        if (!assess(record).advisesClock())
            evidence.push_back(joined(parts, " "));
        evidence.push_back(say("Bandwidth: {}. Highest temperature of the core: {}; of the memory: {}.",
                               joined({bandwidthText(speed), bandwidthRemark(record)}, ", "),
                               readingText(sensors.coreCelsius, "°C"), readingText(sensors.memoryCelsius, "°C")));
    }
    if (!record.start.device.name.empty())
        evidence.push_back(say("VRAMscope {}, preset {}, seed {}, driver {}, {}.", record.start.version,
                               presetText(record), plan.seed, record.start.device.driver,
                               timeText(record.start.unixSeconds)));
    if (!plan.note.empty())
        evidence.push_back(say("Note: {}", plan.note));
    return fmt::format("{}: {}\n{}\n\n{}\n", deviceLabel(record.start.device), verdict.headline,
                       joined({asSentence(verdict.answer), verdict.action}, " "), joined(evidence, "\n"));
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
            text += table.numeric.contains(column) ? fmt::format("{:>{}}  ", row[column], widths[column])
                                                   : fmt::format("{:<{}}  ", row[column], widths[column]);
        text.erase(text.find_last_not_of(' ') + 1);
        text += '\n';
    }
    return text;
}

std::string comparisonText(const std::vector<Comparison>& comparisons) {
    std::vector<std::string> paragraphs;
    for (auto [title, card, lead, warning, runs, note, facts, curve] : comparisons) {
        facts.rows.insert(facts.rows.begin(), {say("Verdict"), runs[0].verdict.headline, runs[1].verdict.headline, ""});
        paragraphs.push_back(
            joined({fmt::format("{}: {}", card, title), warning.empty() ? "" : say("Warning: {}", warning),
                    joined({asSentence(lead.answer), lead.action, lead.reason}, " "),
                    note.empty() ? "" : say("Note: {}", note)},
                   "\n"));
        paragraphs.push_back(tableText(facts));
    }
    return joined(paragraphs, "\n\n");
}

static std::string finalLineOf(Verdict worst, std::uint64_t errors, bool simulated) {
    const auto* const mark = simulated ? " (SIMULATED)" : "";
    if (worst == Verdict::Pass || worst == Verdict::ErrorsFound)
        return fmt::format("Final error count: {} errors{}\n", errors, mark);
    return fmt::format("Final error count: unknown ({}){}\n", verdictId(worst), mark);
}

std::string finalLine(const Records& records) {
    std::uint64_t errors = 0;
    for (const auto& record : records)
        errors += record.errorCount();
    return finalLineOf(records.empty() ? Verdict::CouldNotTest : assess(worstRun(records)).verdict, errors,
                       std::ranges::any_of(records, &RunRecord::simulated));
}

std::string finalLine(const Fleet& fleet) {
    std::uint64_t errors = 0;
    for (const auto& entry : fleet)
        errors += entry.record.errorCount();
    return finalLineOf(fleet.front().assessment.verdict, errors,
                       std::ranges::any_of(fleet, &RunRecord::simulated, &FleetEntry::record));
}

} // namespace vrs
