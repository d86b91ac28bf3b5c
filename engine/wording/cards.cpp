#include "wording/cards.h"

#include "base/text.h"
#include "wording/facts.h"

namespace vrs {
namespace {

std::string countText(Outcome outcome, std::uint64_t count, std::uint64_t all) {
    switch (outcome) {
    case Outcome::Failed:
        return say("{} of {} cards failed", count, all);
    case Outcome::NoResult:
        return say("{} of {} cards gave no result", count, all);
    case Outcome::Warned:
        return say("{} of {} cards passed with a warning", count, all);
    case Outcome::Partial:
        return say("{} of {} cards passed in part", count, all);
    default:
        return say("{} of {} cards passed", count, all);
    }
}

} // namespace

Table cardsTable(const std::vector<RunRecord>& records) {
    Table table{.headings = {say("Card"), say("Model"), say("Serial number"), say("Errors"), say("Bandwidth"),
                             say("Temperature"), say("Result")},
                .numeric = {3, 4, 5},
                .status = 6};
    for (const auto& record : records) {
        const auto& device = record.start.device;
        const auto text = verdictText(record);
        const bool tested = record.work.bytesChecked > 0;
        const auto speed = record.running() ? recentBandwidth(record) : sustainedBandwidth(record);
        const auto heat = record.running() ? record.sensors.coreCelsius : record.extremes().sensors.coreCelsius;
        table.add({cardName(device), device.name.empty() ? deviceLabel(device) : device.name, record.card.serial,
                   tested ? formatCount(record.errorCount()) : "", speed > 0 ? formatBandwidth(speed) : "",
                   heat ? readingText(heat, "°C") : "", text.headline},
                  text.tone == Tone::Busy ? Tone::Neutral : text.tone);
    }
    return table;
}

std::string outcomesText(const std::vector<Outcome>& outcomes) {
    std::vector<std::string> counts;
    for (const auto outcome : std::set(outcomes.begin(), outcomes.end()))
        counts.push_back(asSentence(countText(outcome, std::ranges::count(outcomes, outcome), outcomes.size())));
    return joined(counts, " ");
}

VerdictText cardsVerdict(const std::vector<RunRecord>& records) {
    const auto& worst = worstRun(records);
    const auto outcome = assess(worst).outcome();
    const auto going = std::ranges::find_if(records, &RunRecord::running);
    auto text = verdictText(worst);
    if (worst.running() && outcome != Outcome::Failed) {
        text.reason = text.tone == Tone::Busy
                          ? text.reason
                          : say("Card {}: {}", cardName(worst.start.device), asSentence(text.answer));
        text.answer = say("Testing {} cards: no errors so far", records.size());
        return text;
    }
    if (outcome != Outcome::Passed) {
        text.action = say("Card {}: {}", cardName(worst.start.device), asSentence(text.answer) + ' ' + text.action);
        text.reason = going == records.end() ? "" : say("Still testing: {}.", progressText(*going));
    }
    const auto alike = std::ranges::count(records, outcome, [](const RunRecord& run) { return assess(run).outcome(); });
    text.answer = withOrigin(countText(outcome, alike, records.size()), worst);
    return text;
}

std::string resultTitle(const std::vector<RunRecord>& records) {
    const auto& worst = worstRun(records);
    return assess(worst).advisesClock()             ? verdictText(worst).answer
           : records.size() > 1 && !worst.running() ? cardsVerdict(records).answer
                                                    : verdictText(worst).headline;
}

VerdictText verdictOfCard(const std::vector<RunRecord>& records, std::size_t card) {
    auto text = verdictText(records.at(card));
    if (records.size() > 1)
        text.answer = say("Card {}: {}", cardName(records[card].start.device), text.answer);
    return text;
}

} // namespace vrs
