#include "wording/charts.h"

#include "base/text.h"
#include "wording/facts.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace vrs {
namespace {

using Reading = std::optional<double> (*)(const TimelinePoint&);

double secondsPerUnit(const RunRecord& record) {
    return record.seconds > 3 * 3600 ? 3600 : record.seconds > 180 ? 60 : 1;
}

Chart overTime(const RunRecord& record, std::string title,
               const std::vector<std::pair<std::string, Reading>>& readings) {
    const double unit = secondsPerUnit(record);
    const double width = record.secondsPerPoint / unit;
    Chart chart{.title = std::move(title),
                .xLabel = unit == 3600 ? say("Hours")
                          : unit == 60 ? say("Minutes")
                                       : say("Seconds"),
                .xEnd = std::max(record.seconds + record.secondsPerPoint, 5.0) / unit};
    for (const auto& [name, read] : readings) {
        Series series{name};
        for (const auto& point : record.timeline)
            if (const auto value = read(point)) {
                series.x.push_back(point.seconds / unit + width / 2);
                series.y.push_back(*value);
            }
        if (!series.x.empty())
            chart.series.push_back(std::move(series));
    }
    const bool tooHot = record.extremes().sensors.heatThrottled == true && assess(record).cooling == Cooling::TooHot;
    for (const auto& point : record.timeline) {
        const double begin = point.seconds / unit;
        if (!tooHot || !point.sensors.heatThrottled.value_or(false))
            continue;
        if (chart.shaded.empty() || begin > chart.shaded.back().second + 1.5 * width)
            chart.shaded.emplace_back(begin, begin);
        chart.shaded.back().second = begin + width;
    }
    return chart;
}

std::optional<double> meanGigabytes(const TimelinePoint& point) {
    return point.steadyWork.bytesMoved > 0 ? std::optional(point.steadyWork.bytesPerSecond() / 1e9) : std::nullopt;
}

std::optional<double> slowestGigabytes(const TimelinePoint& point) {
    return point.slowestBytesPerSecond ? std::optional(*point.slowestBytesPerSecond / 1e9) : std::nullopt;
}

Series slowTestsOf(const RunRecord& record) {
    Series dots{say("Slower tests")};
    double lastShown = 0;
    for (const auto& point : record.timeline) {
        const bool bridges = point.steadyWork.bytesMoved == 0 && point.work.seconds > 0 &&
                             point.seconds - lastShown >= 2 * record.secondsPerPoint;
        if (bridges) {
            dots.x.push_back((point.seconds + record.secondsPerPoint / 2) / secondsPerUnit(record));
            dots.y.push_back(point.work.bytesPerSecond() / 1e9);
        }
        if (bridges || point.steadyWork.bytesMoved > 0)
            lastShown = point.seconds;
    }
    return dots;
}

} // namespace

double roundedUp(double value) {
    const double decade = std::pow(10, std::floor(std::log10(std::max(value, 1e-3))));
    return decade * (value <= decade ? 1 : value <= 2 * decade ? 2 : value <= 5 * decade ? 5 : 10);
}

std::string tickText(double value) {
    // Rounding can give a negative zero, which would print with its sign.
    if (value == 0)
        return "0";
    for (const auto& [unit, letter] : {std::pair(1e12, 'T'), {1e9, 'G'}, {1e6, 'M'}})
        if (value >= unit)
            return fmt::format("{:g}{}", value / unit, letter);
    return fmt::format("{:g}", value);
}

std::pair<double, double> Chart::yRange() const {
    double highest = 0;
    double lowest = fromZero || series.empty() ? 0 : std::numeric_limits<double>::max();
    std::map<double, double> stacks;
    for (const auto& one : series)
        for (std::size_t i = 0; i < one.y.size(); ++i) {
            highest = std::max(highest, barWidth > 0 ? stacks[one.x[i]] += one.y[i] : one.y[i]);
            lowest = std::min(lowest, one.y[i]);
        }
    // The labels of the marks stand above the curve.
    if (!marks.empty() && fromZero)
        highest *= 1.4;
    // The axis spans at least a twentieth of the value, so that noise stays flat.
    const double margin = std::max((highest - lowest) / 20, highest / 40);
    const double step = roundedUp(std::max((highest - lowest + 2 * margin) / 4, barWidth > 0 ? 1.0 : 0.0));
    const double begin = step * std::floor(std::max(lowest - margin, 0.0) / step);
    return {begin, std::max(step * std::ceil((highest + margin) / step), begin + 2 * step)};
}

Chart errorsPerIteration(const RunRecord& record) {
    const auto span = static_cast<double>(record.iterationsPerRow);
    Series bars{say("Errors")};
    for (const auto& row : record.totalsByIteration()) {
        bars.x.push_back(static_cast<double>(row.iteration) + (span - 1) / 2);
        bars.y.push_back(static_cast<double>(row.errors()));
    }
    Chart chart{.title = say("Errors per iteration"),
                .xLabel = say("Iteration"),
                .barWidth = span * 0.8,
                .xBegin = 0.5,
                .xEnd = std::max(static_cast<double>(record.current.iteration) + span - 1, 5.0) + 0.5,
                .cleanUpTo = static_cast<double>(record.iterationsDone)};
    chart.cleanTone = cleanToneOf(record);
    if (record.iterationsDone > 0)
        chart.remark = record.errorCount() == 0 ? say("{} clean", formatCount(record.iterationsDone))
                                                : errorsText(record.errorCount());
    chart.remarkTone = toneOfErrors(assess(record), record);
    if (!bars.x.empty())
        chart.series.push_back(std::move(bars));
    return chart;
}

Chart bandwidthOverTime(const RunRecord& record) {
    // The snapshots of version 1.0.0 do not tell steady work from other work.
    const bool told = record.secondsPerPoint == 1 || record.extremes().steadyWork.bytesMoved > 0;
    const Reading ofAllWork = [](const TimelinePoint& point) { return meanGigabytes({.steadyWork = point.work}); };
    std::vector<std::pair<std::string, Reading>> readings{{say("Mean"), told ? meanGigabytes : ofAllWork}};
    // Once points are merged, the mean alone would hide a dip.
    if (record.secondsPerPoint > 1)
        readings.emplace_back(say("Lowest"), slowestGigabytes);
    return overTime(record, say("Bandwidth, GB/s"), readings);
}

Chart liveBandwidth(const RunRecord& record) {
    auto chart = bandwidthOverTime(record);
    const Reading ofCore = [](const TimelinePoint& point) { return point.sensors.coreCelsius; };
    for (const auto& series : overTime(record, {}, {{say("Temperature"), ofCore}}).series)
        chart.temperature = series;
    chart.slowTests = slowTestsOf(record);
    if (record.running() && record.seconds > 1)
        chart.xEnd *= 1 + record.latest.secondsLeft.value_or(0) / record.seconds;
    const auto speed = record.running() ? recentBandwidth(record) : sustainedBandwidth(record);
    const auto sensors = record.running() ? record.sensors : record.extremes().sensors;
    const auto clock = record.running() ? sensors.memoryMegahertz : workingMemoryMegahertz(record);
    chart.remark = joined({speed > 0 ? formatBandwidth(speed) : "",
                           sensors.coreCelsius ? readingText(sensors.coreCelsius, "°C") : "",
                           clock ? readingText(clock, "MHz") : ""},
                          " · ");
    const auto assessment = assess(record);
    chart.remarkTone = assessment.cooling == Cooling::TooHot ? Tone::Warning : toneOfBandwidth(assessment);
    return chart;
}

Chart wrongBits(const RunRecord& record) {
    Chart chart{say("Wrong bits"), say("Bit position"), {{say("0 read as 1")}, {say("1 read as 0")}}, 0.8, -0.5, 31.5};
    for (unsigned bit = 0; bit < 32; ++bit)
        for (const std::size_t direction : {0U, 1U}) {
            chart.series[direction].x.push_back(bit);
            chart.series[direction].y.push_back(
                static_cast<double>((direction == 0 ? record.errors.raised : record.errors.lowered).at(bit)));
        }
    return chart;
}

Chart placesByChannel(const RunRecord& record) {
    const auto& counts = record.followUp.placesByChannel;
    Chart chart{say("Failing places by memory channel"),
                say("Channel, worst first"),
                {},
                0.8,
                0.5,
                static_cast<double>(std::max<std::size_t>(counts.size(), 1)) + 0.5};
    Series bars{say("Failing places")};
    for (const auto count : counts) {
        bars.x.push_back(static_cast<double>(bars.x.size() + 1));
        bars.y.push_back(static_cast<double>(count));
    }
    if (!counts.empty())
        chart.series.push_back(std::move(bars));
    return chart;
}

Chart focusRate(const RunRecord& record) {
    constexpr double shownSeconds = 60;
    const double now = record.focus.empty() ? 0 : record.focus.back().seconds;
    Chart chart{.title = say("Errors per second"),
                .xLabel = say("Seconds"),
                .xBegin = record.running()       ? std::max(now - shownSeconds, 0.0)
                          : record.focus.empty() ? 0
                                                 : record.focus.front().seconds,
                .xEnd = std::max(now, 10.0),
                .marks = record.focusMarks};
    Series line{chart.title};
    for (const auto& tick : record.focus)
        if (tick.seconds >= chart.xBegin) {
            line.x.push_back(tick.seconds);
            line.y.push_back(tick.errorsPerSecond);
        }
    if (!line.x.empty())
        chart.series.push_back(std::move(line));
    return chart;
}

std::array<Chart, 4> timelineCharts(const RunRecord& record) {
    using Point = const TimelinePoint&;
    auto errors = overTime(record, say("Errors"),
                           {{say("Errors"), [](Point p) { return std::optional(static_cast<double>(p.errorWords)); }}});
    errors.barWidth = errors.xEnd * record.secondsPerPoint / std::max(record.seconds + record.secondsPerPoint, 5.0);
    std::array charts{errors, bandwidthOverTime(record),
                      overTime(record, say("Temperature, °C"),
                               {{say("Core"), [](Point p) { return p.sensors.coreCelsius; }},
                                {say("Memory"), [](Point p) { return p.sensors.memoryCelsius; }}}),
                      overTime(record, say("Memory clock, MHz"),
                               {{say("Memory"), [](Point p) { return p.sensors.memoryMegahertz; }}})};
    for (auto& chart : charts)
        chart.fromZero = chart.barWidth > 0;
    return charts;
}

} // namespace vrs
