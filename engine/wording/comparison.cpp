#include "wording/comparison.h"

#include "base/text.h"
#include "record/privacy.h"
#include "wording/facts.h"

#include <algorithm>
#include <cmath>

namespace vrs {
namespace {

using Runs = std::array<ComparedRun, 2>;

const RunRecord& likeliestMatch(const RunRecord& card, const std::vector<RunRecord>& runs) {
    return *std::ranges::max_element(runs, {}, [&](const RunRecord& run) {
        const auto same = isSameCard(card, run);
        return std::pair(same ? (*same ? 2 : 0) : 1, card.start.device.pciAddress == run.start.device.pciAddress);
    });
}

ComparedRun comparedRun(const std::string& title, RunRecord record) {
    record.earlier.reset();
    std::vector<std::string> parts;
    for (const auto& part : partFacts(record))
        parts.push_back(say("{}: {}", part.label, part.value));
    return {title + " · " + timeText(record.start.unixSeconds), verdictText(record), joined(parts, " · "), record};
}

/// A row that neither run has a value for is left out. It is `flagged` only if both have one, and they differ.
void addRow(Table& table, const std::string& label, const Runs& runs,
            const std::function<std::string(const RunRecord&)>& textOf, bool flagged = false) {
    const auto [first, second] = std::pair(textOf(runs[0].record), textOf(runs[1].record));
    const bool differs = flagged && !first.empty() && !second.empty() && first != second;
    if (!first.empty() || !second.empty())
        table.add({label, first, second, differs ? say("differs") : ""}, differs ? Tone::Warning : Tone::Neutral);
}

void addMeasurements(Table& table, const Runs& runs, bool flagged) {
    // Two sound cards of one model differ by less.
    constexpr double leastDifference = 0.1;
    const auto addNumber = [&](const std::string& label, double (*read)(const RunRecord&), const auto& format) {
        const auto [first, second] = std::pair(read(runs[0].record), read(runs[1].record));
        addRow(
            table, label, runs, [&](const RunRecord& run) { return read(run) > 0 ? format(read(run)) : ""; },
            flagged && std::abs(first - second) > leastDifference * std::max(first, second));
    };
    addRow(
        table, say("Errors"), runs, [](const RunRecord& run) { return formatCount(run.errorCount()); }, flagged);
    addRow(table, say("Test"), runs, [](const RunRecord& run) {
        return joined({presetText(run), formatBytes(run.coverage.bytesTested), formatDuration(run.secondsTested())},
                      ", ");
    });
    addNumber(say("Bandwidth"), sustainedBandwidth, formatBandwidth);
    addNumber(
        say("Memory clock"), [](const RunRecord& run) { return workingMemoryMegahertz(run).value_or(0); },
        [](double megahertz) { return readingText(megahertz, "MHz"); });
    addRow(table, say("Highest core temperature"), runs, [](const RunRecord& run) {
        const auto celsius = run.extremes().sensors.coreCelsius;
        return celsius ? readingText(celsius, "°C") : "";
    });
}

// What a card that is passed off as another would get wrong.
void addIdentity(Table& table, const Runs& runs) {
    if (isSameCard(runs[0].record, runs[1].record) == false)
        addRow(
            table, say("UUID"), runs, [](const RunRecord& run) { return run.start.device.uuid; }, true);
    addRow(
        table, say("Model"), runs, [](const RunRecord& run) { return run.start.device.name; }, true);
    addRow(
        table, say("Serial number"), runs, [](const RunRecord& run) { return run.card.serial; }, true);
    addRow(
        table, say("VBIOS"), runs, [](const RunRecord& run) { return run.card.vbios; }, true);
    // Drivers keep back a little, and not all the same amount.
    constexpr double leastShareOfSize = 0.9;
    const auto [smaller, larger] = std::minmax({realMemoryBytes(runs[0].record), realMemoryBytes(runs[1].record)});
    addRow(
        table, say("Memory"), runs, [](const RunRecord& run) { return formatBytes(realMemoryBytes(run)); },
        ratio(smaller, larger) < leastShareOfSize);
    addRow(table, say("Memory bus"), runs, busText, true);
}

VerdictText leadForBuyer(const Comparison& comparison) {
    const auto& [theirs, own] = comparison.runs;
    std::vector<std::string> differences;
    if (assess(theirs.record).outcome() != assess(own.record).outcome())
        differences.push_back(say("Verdict"));
    for (std::size_t row = 0; row < comparison.facts.rows.size(); ++row)
        if (comparison.facts.tones[row] != Tone::Neutral)
            differences.push_back(comparison.facts.rows[row].front());
    auto lead = own.verdict;
    lead.action = joined({asSentence(lead.answer == lead.headline ? "" : lead.answer), lead.action}, " ");
    lead.answer = say("Your card: {}", lead.headline);
    lead.reason = differences.empty() ? say("Nothing that matters differs from their result.")
                                      : say("These differ from their result: {}.", joined(differences, ", "));
    return lead;
}

VerdictText leadForRepair(const RunRecord& before, const RunRecord& after, bool isPrivate) {
    const auto retest = asRetestOf(after, before);
    auto lead = verdictText(isPrivate ? withoutIdentity({retest}).front() : retest);
    if (!retest.earlier)
        lead.answer = say("After: {}", lead.answer);
    return lead;
}

Comparison compareRuns(const RunRecord& before, const RunRecord& after, bool isPrivate) {
    if (after.isForeign() && !before.isForeign())
        return compareRuns(after, before, isPrivate);
    const bool forBuyer = before.isForeign() && !after.isForeign();
    const auto shown = isPrivate ? withoutIdentity({before, after}) : std::vector{before, after};
    const auto titles =
        forBuyer ? std::pair(say("Their result"), say("Your card")) : std::pair(say("Before"), say("After"));
    const auto same = isSameCard(before, after);
    const auto& serial = shown[1].card.serial;
    const auto [earlierNote, laterNote] = std::tie(before.start.plan.note, after.start.plan.note);
    Comparison comparison{
        .title = forBuyer ? say("Their result and your card") : say("Before and after"),
        .card = joined({deviceLabel(after.start.device), serial.empty() ? "" : say("Serial number {}", serial)}, " · "),
        .warning = joined({!same ? say("Nothing shows that this is the same card: a serial number or UUID is missing.")
                           : *same ? ""
                                   : say("These are not the same card."),
                           !forBuyer && after.start.unixSeconds < before.start.unixSeconds
                               ? say("The run given as \"after\" is the earlier one.")
                               : ""},
                          " "),
        .runs = {comparedRun(titles.first, shown[0]), comparedRun(titles.second, shown[1])},
        .note = joined({earlierNote == laterNote ? "" : earlierNote, laterNote}, " · "),
        .facts = {{"", titles.first, titles.second, ""}},
        .curve = focusRate(after.focus.empty() ? before : after)};
    if (forBuyer)
        addIdentity(comparison.facts, comparison.runs);
    addMeasurements(comparison.facts, comparison.runs, forBuyer);
    comparison.lead = forBuyer ? leadForBuyer(comparison) : leadForRepair(before, after, isPrivate);
    return comparison;
}

} // namespace

std::vector<RunRecord> asRetestsOf(std::vector<RunRecord> after, const std::vector<RunRecord>& before) {
    for (auto& card : after)
        card = asRetestOf(card, likeliestMatch(card, before));
    return after;
}

std::vector<Comparison> compareJournals(const std::vector<RunRecord>& before, std::vector<RunRecord> after,
                                        bool isPrivate) {
    std::ranges::stable_sort(after, std::greater(), [](const RunRecord& run) { return assess(run).trouble; });
    std::vector<Comparison> all;
    all.reserve(after.size());
    for (const auto& card : after)
        all.push_back(compareRuns(likeliestMatch(card, before), card, isPrivate));
    if (auto& warning = all.front().warning; after.size() < before.size())
        warning =
            joined({say("The second test has only {} of the {} cards.", after.size(), before.size()), warning}, " ");
    return all;
}

} // namespace vrs
