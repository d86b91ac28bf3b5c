#include "wording/tuning_text.h"

#include "base/text.h"
#include "wording/facts.h"

#include <algorithm>

namespace vrs {
namespace {

std::string remarkOn(const JudgedStep& judged, bool tooHigh, bool goesOn) {
    switch (judged.state) {
    case JudgedStep::Errors:
        return tooHigh ? say("errors: too high") : say("errors");
    case JudgedStep::Retrying:
        return say("slower: retrying?");
    case JudgedStep::Crashed:
        return tooHigh ? say("crashed: too high") : say("crashed");
    case JudgedStep::Dip:
        return say("only a dip");
    case JudgedStep::Throttled:
        return say("slower: core held back?");
    default:
        return !judged.best ? "" : goesOn ? say("best so far") : say("best");
    }
}

std::string nameOf(const JudgedStep& judged) {
    const auto& step = judged.step;
    return step.memoryMegahertz  ? readingText(step.memoryMegahertz, "MHz")
           : !step.label.empty() ? step.label
                                 : say("step {}", judged.number);
}

// From stock where the driver tells the offset that is set, and otherwise from the first step.
std::string offsetText(std::optional<double> megahertz, const RunRecord& record, const JudgedStep& first) {
    const auto& now = record.tuning.latest;
    const auto base = now.memoryMegahertz && now.memoryOverclockMegahertz
                          ? *now.memoryMegahertz - *now.memoryOverclockMegahertz
                          : first.step.memoryMegahertz;
    return megahertz && base ? say("{:+.0f} MHz", *megahertz - *base) : "";
}

std::string gainText(const JudgedStep& judged, const JudgedStep& base) {
    return judged.bytesPerSecond > 0 && base.bytesPerSecond > 0
               ? fmt::format("{:+.1f}%", 100 * (judged.bytesPerSecond / base.bytesPerSecond - 1))
               : "";
}

} // namespace

Table stepTable(const RunRecord& record) {
    Table table{.headings = {say("Clock"), say("Clock offset"), say("Bandwidth"), say("Gain"), say("Errors"),
                             say("Temperature"), ""},
                .numeric = {0, 1, 2, 3, 4, 5},
                .status = 6};
    const auto tuning = assess(record).tuning;
    const auto& steps = tuning.steps;
    const auto bestTone = tuning.confirmation == Confirmation::Withdrawn ? Tone::Neutral : cleanToneOf(record);
    for (const auto& judged : steps) {
        const auto& step = judged.step;
        table.add({nameOf(judged), offsetText(step.memoryMegahertz, record, steps.front()),
                   say("{:.1f} GB/s", judged.bytesPerSecond / 1e9), gainText(judged, steps.front()),
                   formatCount(step.errors), step.celsius ? readingText(step.celsius, "°C") : "",
                   remarkOn(judged, tuning.tooHigh, record.running())},
                  judged.best ? bestTone : judged.tone());
    }
    return table;
}

std::string bestStepText(const Tuning& tuning, const RunRecord& record) {
    const auto& steps = tuning.steps;
    const auto* best = tuning.best();
    if (best == nullptr)
        return {};
    if (best == &steps.front())
        return say("The best clean setting is {}", nameOf(*best));
    return say(
        "The best clean setting is {} ({} bandwidth)", nameOf(*best),
        joined({offsetText(best->step.memoryMegahertz, record, steps.front()), gainText(*best, steps.front())}, ", "));
}

std::string clockToUseText(const Tuning& tuning, const RunRecord& record) {
    const auto clock = tuning.clockWithMargin;
    const auto offset = offsetText(clock, record, tuning.steps.front());
    if (!clock)
        return say("Use {}", nameOf(*tuning.best()));
    return offset == say("{:+.0f} MHz", 0.0) ? say("Stay at {}", readingText(clock, "MHz")) : say("Use {}", offset);
}

std::string marginText(const Tuning& tuning) {
    const auto clock = tuning.clockWithMargin;
    if (tuning.steps.front().best)
        return say("Confirm that clock with the Standard test.");
    return clock ? say("Set the memory to {}, which leaves a margin, and confirm it with the Standard test.",
                       readingText(clock, "MHz"))
                 : say("Confirm it with the Standard test. For daily use, a step lower leaves a margin.");
}

VerdictText withConfirmation(VerdictText text, Confirmation confirmation, const LaterTest& later) {
    const auto clock = readingText(later.memoryMegahertz, "MHz");
    if (confirmation == Confirmation::Withdrawn) {
        text.answer = say("Do not use these clocks: a later test failed");
        text.action = say("Go back to stock settings, and run the Standard test again.");
        text.reason = later.memoryMegahertz ? say("It failed at {}.", clock) : "";
    } else if (confirmation == Confirmation::Confirmed) {
        text.answer = say("Confirmed. {}", text.answer);
        text.action = later.memoryMegahertz ? say("A full test passed at {}.", clock)
                                            : say("A full test passed at the clock that was set.");
        text.reason.clear();
    } else if (confirmation == Confirmation::AtLowerClock) {
        text.reason = say("The later test passed, but at only {}, so this clock is not confirmed.", clock);
    }
    return text;
}

Chart stepChart(const RunRecord& record) {
    const auto tuning = assess(record).tuning;
    const auto& steps = tuning.steps;
    const bool byClock =
        std::ranges::all_of(steps, [](const auto& judged) { return judged.step.memoryMegahertz.has_value(); });
    const auto placeOf = [&](const JudgedStep& judged) {
        return byClock ? *judged.step.memoryMegahertz : static_cast<double>(judged.number);
    };
    std::array<std::multimap<double, double>, 2> points;
    for (const auto& judged : steps) {
        if (judged.bytesPerSecond > 0)
            points.at(judged.isTooHigh() ? 1 : 0).emplace(placeOf(judged), judged.bytesPerSecond / 1e9);
    }
    Chart chart{.title = say("Bandwidth, GB/s"),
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
    if (tuning.best() != nullptr && tuning.confirmation != Confirmation::Withdrawn &&
        (tuning.tooHigh || !record.running()))
        chart.marks.push_back(
            {byClock ? *tuning.clockWithMargin : placeOf(*tuning.best()), clockToUseText(tuning, record)});
    for (const auto& judged : steps)
        if (judged.state == JudgedStep::Crashed || judged.state == JudgedStep::Errors) {
            chart.marks.push_back({placeOf(judged), remarkOn(judged, false, false)});
            chart.xEnd = std::max(chart.xEnd, placeOf(judged) + (placeOf(judged) - chart.xBegin) / 7);
        }
    return chart;
}

} // namespace vrs
