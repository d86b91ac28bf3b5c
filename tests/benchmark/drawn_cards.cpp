#include "drawn_cards.h"

#include "base/text.h"
#include "diagnosis/assessment.h"
#include "report/reports.h"
#include "score.h"
#include "system/files.h"

namespace vrs {
namespace {

struct Tally {
    std::array<unsigned, adviceIds.size()> advice{};
    unsigned runs = 0;
    unsigned right = 0;
};

void printTable(const std::map<std::size_t, Tally>& byFault) {
    fmt::print("| Fault | `{}` | Right |\n|---|", fmt::join(adviceIds, "` | `"));
    for (std::size_t column = 0; column <= adviceIds.size(); ++column)
        fmt::print("---|");
    for (const auto& [row, tally] : byFault) {
        fmt::print("\n| {} |", row == 0                         ? "None"
                               : row > DrawnFault::names.size() ? "Two at once"
                                                                : DrawnFault::names.at(row - 1));
        for (const auto runs : tally.advice)
            fmt::print(" {} |", runs > 0 ? std::to_string(runs) : "");
        fmt::print(" {} of {} |", tally.right, tally.runs);
    }
    fmt::print("\n\n");
}

} // namespace

void benchDrawnCards(const DeviceInfo& device, const DrawOrder& order) {
    std::map<std::size_t, Tally> byFault;
    Tally all;
    unsigned lawless = 0;
    double slowestFinding = 0;
    for (auto seed = order.firstSeed; seed < order.firstSeed + order.runs; ++seed) {
        const auto draw = drawFrom(seed, order.bytes);
        const auto run = runDraw(draw, device);
        const auto score = scoreOf(draw, run);
        if (!order.journals.empty())
            writeAtomically(pathOf(order.journals) / fmt::format("drawn-{}.jsonl", seed), run.journal);
        if (!score.brokenLaws.empty() || (!score.cutShort && !score.miss.empty()) || order.runs == 1)
            fmt::print(stderr, "{}\nStrikes: {}. Laws broken: {}. Miss: {}.\n{}\n", describe(draw),
                       fmt::join(run.hits, " and "), fmt::join(score.brokenLaws, "; "), score.miss,
                       summaryText(run.record));
        lawless += score.brokenLaws.empty() ? 0 : 1;
        slowestFinding = std::max(slowestFinding, run.secondsToFinding.value_or(0));
        if (score.cutShort)
            continue;
        const auto row = draw.faults.size() == 1 ? 1 + std::size_t{draw.faults[0].where}
                                                 : draw.faults.size() * DrawnFault::names.size();
        for (auto* tally : {&byFault[row], &all}) {
            ++tally->advice.at(static_cast<std::size_t>(assess(run.record).advice));
            ++tally->runs;
            tally->right += score.miss.empty() ? 1 : 0;
        }
    }
    printTable(byFault);
    fmt::print("Of {} draws from seed {} on, at {}, {} broke a law. {} were not cut short, and {} of those ({:.1f}%) "
               "got the\nright finding and advice.\n",
               order.runs, order.firstSeed, formatBytes(order.bytes), lawless, all.runs, all.right,
               100 * ratio(all.right, all.runs));
    if (device.kind != DeviceKind::Cpu)
        fmt::print("The first finding came at most {:.1f} s after the first error.\n", slowestFinding);
    if (lawless > 0)
        throw std::runtime_error("A law was broken.");
}

} // namespace vrs
