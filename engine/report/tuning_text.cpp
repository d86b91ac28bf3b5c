#include "report/tuning_text.h"

#include "base/text.h"

#include <algorithm>

namespace vrs {
namespace {

std::string remarkOn(const JudgedStep& judged) {
    switch (judged.state) {
    case JudgedStep::Errors:
        return say("errors: too high");
    case JudgedStep::Retrying:
        return say("slower: retrying?");
    case JudgedStep::Crashed:
        return say("crashed: too high");
    case JudgedStep::Dip:
        return say("only a dip");
    case JudgedStep::Throttled:
        return say("core held back");
    default:
        return judged.best ? say("best so far") : "";
    }
}

} // namespace

std::vector<std::string> stepCells(const JudgedStep& judged) {
    const auto& step = judged.step;
    const bool perClock = step.memoryMegahertz > 0;
    return {step.memoryMegahertz ? readingText(step.memoryMegahertz, "MHz") : say("step {}", judged.number),
            fmt::format("{:.1f} GB/s", judged.bytesPerSecond / 1e9),
            perClock ? fmt::format("{:.1f} MB/s", judged.bytesPerSecond / 1e6 / *step.memoryMegahertz) : "",
            fmt::format("{:.1f}%", 100 * judged.share),
            formatCount(step.errors),
            step.celsius ? readingText(step.celsius, "°C") : "",
            formatDuration(step.seconds),
            remarkOn(judged)};
}

Tone stepTone(const JudgedStep& judged) {
    if (judged.state == JudgedStep::Errors || judged.state == JudgedStep::Crashed)
        return Tone::Bad;
    return judged.best ? Tone::Good : judged.state == JudgedStep::Retrying ? Tone::Warning : Tone::Neutral;
}

Table stepTable(const RunRecord& record) {
    Table table{.headings = {say("Clock"), say("Bandwidth"), say("Per MHz"), say("Of expected"), say("Errors"),
                             say("Heat"), say("Time"), ""},
                .numeric = {0, 1, 2, 3, 4, 5, 6}};
    for (const auto& judged : judgeSteps(record))
        table.add(stepCells(judged), stepTone(judged));
    return table;
}

std::string bestStepText(const RunRecord& record) {
    const auto steps = judgeSteps(record);
    const auto best = std::ranges::find(steps, true, &JudgedStep::best);
    if (best == steps.end())
        return {};
    return best->step.memoryMegahertz
               ? say("The best clean clock is {}", readingText(best->step.memoryMegahertz, "MHz"))
               : say("Step {} is the best clean one", best->number);
}

Chart stepChart(const RunRecord& record) {
    const auto steps = judgeSteps(record);
    const bool byClock =
        std::ranges::all_of(steps, [](const auto& judged) { return judged.step.memoryMegahertz.has_value(); });
    std::array<std::multimap<double, double>, 2> points;
    for (const auto& judged : steps) {
        if (judged.bytesPerSecond > 0)
            points.at(judged.isTooHigh() ? 1 : 0)
                .emplace(byClock ? *judged.step.memoryMegahertz : static_cast<double>(judged.number),
                         judged.bytesPerSecond / 1e9);
    }
    Chart chart{.title = say("GB/s"),
                .xLabel = byClock ? say("Memory clock, MHz") : say("Step"),
                .xBegin = steps.empty() ? 0 : 1e9,
                .fromZero = false};
    for (const auto& [name, ofKind] : {std::pair(say("Clean"), points[0]), {say("Too high"), points[1]}}) {
        Series series{name};
        for (const auto& [x, y] : ofKind) {
            series.x.push_back(x);
            series.y.push_back(y);
            chart.xBegin = std::min(chart.xBegin, x - (byClock ? 50 : 1));
            chart.xEnd = std::max(chart.xEnd, x + (byClock ? 50 : 1));
        }
        if (!ofKind.empty())
            chart.series.push_back(std::move(series));
    }
    return chart;
}

} // namespace vrs
