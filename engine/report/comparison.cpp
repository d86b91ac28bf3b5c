#include "report/reports.h"

#include "base/text.h"
#include "diagnosis/verdict.h"
#include "memtests/catalogue.h"
#include "report/finding_text.h"
#include "report/verdict_text.h"

#include <algorithm>

namespace vrs {
namespace {

// Empty where nothing identifies a card.
std::optional<bool> isSameCard(const RunRecord& a, const RunRecord& b) {
    if (!a.card.serial.empty() && !b.card.serial.empty())
        return a.card.serial == b.card.serial;
    return isSameCard(a.start.device, b.start.device);
}

std::vector<std::string> failedTests(const Records& records) {
    std::vector<std::string> tests;
    for (const auto& record : records)
        for (const auto& row : record.totalsByTest())
            if (row.errors() > 0 && std::ranges::count(tests, row.test) == 0)
                tests.push_back(row.test);
    return tests;
}

Facts comparedFacts(const RunRecord& record, const std::vector<std::string>& tests) {
    std::vector<std::string> findings;
    const auto assessment = assess(record);
    for (const auto& finding : assessment.findings)
        findings.push_back(findingText(finding, assessment, record).title);
    Facts facts{{say("Verdict"), verdictText(record).headline},
                {say("Errors"), formatCount(record.errorCount())},
                {say("Findings"), joined(findings, "; ")}};
    for (const auto& more :
         {partFacts(record), runFacts(record), sensorFacts(record), cardFacts(record.start.device, record.card)})
        facts.insert(facts.end(), more.begin(), more.end());
    const auto totals = record.totalsByTest();
    for (const auto& test : tests) {
        const auto row = std::ranges::find(totals, test, &TestRow::test);
        facts.push_back(
            {say("Errors in {}", testName(test)), row == totals.end() ? say("not run") : formatCount(row->errors())});
    }
    return facts;
}

} // namespace

std::pair<RunRecord, RunRecord> pairToCompare(const Records& before, const Records& after) {
    const auto& first = worstRun(before);
    return {first, *std::ranges::max_element(after, {}, [&](const RunRecord& run) {
                const auto same = isSameCard(first, run);
                return std::pair(same ? (*same ? 2 : 0) : 1,
                                 first.start.device.pciAddress == run.start.device.pciAddress);
            })};
}

Comparison compareRuns(const RunRecord& before, const RunRecord& after, bool isPrivate) {
    const auto same = isSameCard(before, after);
    Comparison comparison{
        say("Before: {}. After: {}.", verdictText(before).answer, verdictText(after).answer),
        !same   ? say("Warning: nothing shows that this is the same card; it gives no serial number or UUID.")
        : *same ? ""
                : say("Warning: these are not the same card."),
        {{"", say("Before"), say("After")}},
        before.simulated() || after.simulated()};
    auto& table = comparison.table;
    const auto records = isPrivate ? withoutIdentity({before, after}) : Records{before, after};
    const auto tests = failedTests(records);
    for (const std::size_t side : {0U, 1U})
        for (const auto& fact : comparedFacts(records[side], tests)) {
            if (std::ranges::count(table.rows, fact.label, [](const auto& row) { return row.front(); }) == 0)
                table.add({fact.label, "", ""});
            std::ranges::find(table.rows, fact.label, [](const auto& row) { return row.front(); })->at(side + 1) =
                fact.value;
        }
    std::erase_if(table.rows, [](const auto& row) {
        return row[1] == row[2] && (row[1].empty() || row[1] == say("not available"));
    });
    table.tones.clear();
    table.headings.emplace_back();
    for (auto& row : table.rows) {
        // These differ between any two runs.
        const bool differs = row[1] != row[2] && row[0] != say("Started") && row[0] != say("Seed");
        table.tones.push_back(differs ? Tone::Warning : Tone::Neutral);
        row.push_back(differs ? say("changed") : "");
    }
    return comparison;
}

} // namespace vrs
