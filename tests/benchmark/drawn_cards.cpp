#include "drawn_cards.h"

#include "base/text.h"
#include "diagnosis/assessment.h"
#include "report/reports.h"
#include "score.h"
#include "system/files.h"

namespace vrs {
namespace {

using Outcomes = std::array<unsigned, Score::Passed + 1>;

void printRow(const char* name, const Outcomes& outcomes) {
    fmt::print("| {} | {} |\n", name, fmt::join(outcomes, " | "));
}

void printStory(const Draw& draw, const Score& score) {
    fmt::print(stderr, "{}\nLaws broken: {}. Miss: {}.\n", describe(draw), fmt::join(score.brokenLaws, "; "),
               score.outcome == Score::Passed ? "it passed" : score.miss);
    for (const auto& run : score.runs) {
        std::vector<std::uint32_t> seen;
        std::ranges::transform(run.sightings, std::back_inserter(seen), &Sightings::seen);
        fmt::print(stderr, "Strikes seen: {}. Action: {}.\n{}\n", fmt::join(seen, " and "),
                   kindOf(assess(run.record).action).id, summaryText(run.record));
    }
}

} // namespace

void benchDrawnCards(const DeviceInfo& device, const DrawOrder& order) {
    std::map<std::size_t, Outcomes> byFault;
    Outcomes all{};
    unsigned lawless = 0;
    double slowestFinding = 0;
    for (auto seed = order.firstSeed; seed < order.firstSeed + order.runs; ++seed) {
        const auto draw = drawFrom(seed, order.bytes);
        const auto score = scoreOf(draw, device, order.without, order.firstRunOnly);
        for (std::size_t i = 0; i < score.runs.size() && !order.journals.empty(); ++i)
            writeAtomically(pathOf(order.journals) / fmt::format("drawn-{}-{}.jsonl", seed, i + 1),
                            score.runs[i].journal);
        if (!score.brokenLaws.empty() || score.outcome != Score::Right || order.runs == 1)
            printStory(draw, score);
        lawless += score.brokenLaws.empty() ? 0 : 1;
        slowestFinding = std::max(slowestFinding, score.runs.front().secondsToFinding.value_or(0));
        const auto row = draw.faults.size() == 1 ? 1 + std::size_t{draw.faults[0].where}
                                                 : draw.faults.size() * DrawnFault::names.size();
        ++byFault[row].at(score.outcome);
        ++all.at(score.outcome);
    }
    fmt::print("| Fault | Right | Wrong | Passed |\n|---|---|---|---|\n");
    for (const auto& [row, outcomes] : byFault)
        printRow(row == 0                         ? "None"
                 : row > DrawnFault::names.size() ? "Two at once"
                                                  : DrawnFault::names.at(row - 1),
                 outcomes);
    printRow("All", all);
    fmt::print("\nOf {} draws from seed {} on, at {}, {} broke a law. {:.1f}% were right, or {:.1f}% of those that did "
               "not pass with their fault.\n",
               order.runs, order.firstSeed, formatBytes(order.bytes), lawless,
               100 * ratio(all[Score::Right], order.runs),
               100 * ratio(all[Score::Right], order.runs - all[Score::Passed]));
    if (device.kind != DeviceKind::Cpu)
        fmt::print("The first finding came at most {:.1f} s after the first error.\n", slowestFinding);
    if (lawless > 0)
        throw std::runtime_error("A law was broken.");
}

} // namespace vrs
