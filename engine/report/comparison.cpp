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

std::string weaknessOfRetest(const RunRecord& before, const RunRecord& after) {
    if (after.errorCount() > 0)
        return {};
    if (after.coverage.bytesTested < scaled(before.coverage.bytesTested, 0.9))
        return say("Warning: the second test covered only {}, and the first {}.",
                   formatBytes(after.coverage.bytesTested), formatBytes(before.coverage.bytesTested));
    if (const auto clock = workingMemoryMegahertz(after); assess(after).hasGap(Gap::LowClock))
        return say("Warning: in the second test the memory ran at only {}.", readingText(clock, "MHz"));
    const auto& tests = after.start.plan.tests;
    for (const auto& test : failedTests({before}))
        if (test != selfCheckId && std::ranges::count(tests, test) == 0)
            return say("Warning: the second test left out {}, which had found errors.", testName(test));
    return after.seconds < before.firstErrorSeconds.value_or(0)
               ? say("Warning: the second test was over before the time of the first error.")
               : "";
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
    Comparison comparison{
        say("Before: {}. After: {}.", verdictText(before).answer, verdictText(after).answer),
        !same   ? say("Warning: nothing shows that this is the same card; it gives no serial number or UUID.")
        : *same ? ""
                : say("Warning: these are not the same card."),
        {{"", say("Before"), say("After")}},
        before.simulated() || after.simulated()};
    comparison.warning = joined({comparison.warning, weaknessOfRetest(before, after),
                                 swapped ? say("Warning: the run given as \"after\" is the earlier one.") : ""},
                                " ");
    const bool mended = same.value_or(true) && !swapped && before.errorCount() > 0 &&
                        assess(after).verdict == Verdict::Pass && weaknessOfRetest(before, after).empty();
    if (mended)
        comparison.summary = say("The errors are gone. {}", comparison.summary);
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
    // Some differ between any two runs.
    const auto differs = [](const auto& row) {
        return row[1] != row[2] && row[0] != say("Started") && row[0] != say("Seed");
    };
    std::ranges::stable_sort(table.rows, std::greater(), differs);
    const auto toneOfChange =
        assess(after).tone == Tone::Good && !comparison.warning.empty() ? Tone::Warning : assess(after).tone;
    for (auto& row : table.rows) {
        const bool isOutcome = row[0] == say("Verdict") || row[0] == say("Errors") || row[0] == say("Findings");
        table.tones.push_back(!isOutcome || !differs(row) ? Tone::Neutral : mended ? Tone::Good : toneOfChange);
        row.push_back(differs(row) ? say("changed") : "");
    }
    return comparison;
}

} // namespace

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
