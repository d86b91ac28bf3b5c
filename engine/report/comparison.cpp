#include "report/reports.h"

#include "base/text.h"
#include "memtests/catalogue.h"
#include "wording/finding_text.h"
#include "wording/verdict_text.h"

#include <algorithm>

namespace vrs {
namespace {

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
    for (const auto& more : {partFacts(record), runFacts(record), sensorFacts(record), cardFacts(record)})
        facts.insert(facts.end(), more.begin(), more.end());
    const auto totals = record.totalsByTest();
    for (const auto& test : tests) {
        const auto row = std::ranges::find(totals, test, &TestRow::test);
        facts.push_back(
            {say("Errors in {}", testName(test)), row == totals.end() ? say("not run") : formatCount(row->errors())});
    }
    return facts;
}

const RunRecord& likeliestMatch(const RunRecord& card, const Records& runs) {
    return *std::ranges::max_element(runs, {}, [&](const RunRecord& run) {
        const auto same = isSameCard(card, run);
        return std::pair(same ? (*same ? 2 : 0) : 1, card.start.device.pciAddress == run.start.device.pciAddress);
    });
}

Comparison compareRuns(const RunRecord& before, const RunRecord& after, bool isPrivate) {
    const auto same = isSameCard(before, after);
    const bool swapped = after.start.unixSeconds < before.start.unixSeconds;
    const auto retest = asRetestOf(after, before);
    const auto text = verdictText(retest);
    Comparison comparison{
        retest.earlier ? joined({asSentence(text.answer), text.action, text.reason}, " ")
                       : say("Before: {}. After: {}.", verdictText(before).answer, text.answer),
        joined({!same   ? say("Warning: nothing shows that this is the same card; it gives no serial number or UUID.")
                : *same ? ""
                        : say("Warning: these are not the same card."),
                swapped ? say("Warning: the run given as \"after\" is the earlier one.") : ""},
               " "),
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
    table.tones.assign(table.rows.size(), Tone::Neutral);
    table.headings.emplace_back();
    // Some differ between any two runs.
    const auto differs = [](const auto& row) {
        return row[1] != row[2] && row[0] != say("Started") && row[0] != say("Seed");
    };
    std::ranges::stable_sort(table.rows, std::greater(), differs);
    for (auto& row : table.rows)
        row.push_back(differs(row) ? say("changed") : "");
    return comparison;
}

} // namespace

Records asRetestsOf(Records after, const Records& before) {
    for (auto& card : after)
        card = asRetestOf(card, likeliestMatch(card, before));
    return after;
}

Comparison compareJournals(Records before, Records after, bool isPrivate) {
    for (auto* runs : {&before, &after})
        std::ranges::stable_sort(*runs, std::greater(), [](const RunRecord& run) { return assess(run).trouble; });
    if (after.size() == 1 && before.size() == 1)
        return compareRuns(before.front(), after.front(), isPrivate);
    Comparison all;
    for (const auto& card : after) {
        const auto one = compareRuns(likeliestMatch(card, before), card, isPrivate);
        const auto name = deviceLabel(card.start.device);
        all.summary = joined({all.summary, name + ": " + one.summary}, " ");
        all.warning = joined({all.warning, one.warning.empty() ? "" : name + ": " + one.warning}, " ");
        all.simulated = all.simulated || one.simulated;
        all.table.headings = one.table.headings;
        all.table.add({name, "", "", ""}, Tone::Busy);
        for (std::size_t row = 0; row < one.table.rows.size(); ++row)
            all.table.add(one.table.rows[row], one.table.tones[row]);
    }
    if (after.size() < before.size())
        all.warning = joined(
            {say("Warning: the second test has only {} of the {} cards.", after.size(), before.size()), all.warning},
            " ");
    return all;
}

} // namespace vrs
