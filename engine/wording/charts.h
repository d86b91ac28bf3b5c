// What the plots show, apart from how: the window and the HTML report draw the same charts.
#pragma once

#include "diagnosis/tone.h"
#include "record/record.h"

namespace vrs {

struct Series {
    std::string name;
    std::vector<double> x;
    std::vector<double> y;
};

struct Chart {
    std::string title;
    std::string xLabel;
    /// At most two, and none without points. Bars are stacked.
    std::vector<Series> series;
    /// Lines if 0.
    double barWidth = 0;
    double xBegin = 0;
    double xEnd = 1;
    /// Stretches of x in which heat slowed the card. A core at its power limit is normal under load, and is not marked.
    std::vector<std::pair<double, double>> shaded;

    /// False where small changes of a large value matter.
    bool fromZero = true;

    /// Moments that the user has named.
    std::vector<FocusMark> marks;
    /// For bars: a bar of 0 up to here stands for something that was finished and clean.
    double cleanUpTo = 0;
    /// A line in °C behind the others, with its axis at the right.
    Series temperature;
    /// Dots that bridge the gaps in the line, where only tests that cannot fill the bus have run.
    Series slowTests;
    /// Beside the title, in place of a legend.
    std::string remark;
    Tone remarkTone = Tone::Neutral;
    Tone cleanTone = Tone::Good;

    /// The y axis: round numbers that take in every value.
    [[nodiscard]] std::pair<double, double> yRange() const;
};

Chart errorsPerIteration(const RunRecord& record);
Chart bandwidthOverTime(const RunRecord& record);
/// The same with the temperature, the latest readings, and room for the whole run.
Chart liveBandwidth(const RunRecord& record);
Chart wrongBits(const RunRecord& record);
/// It has no series unless the follow-up could tell the memory channels apart.
Chart placesByChannel(const RunRecord& record);
Chart focusRate(const RunRecord& record);
/// Errors, bandwidth, temperatures and clocks, on one time axis. A chart whose sensors are missing has no series.
std::array<Chart, 4> timelineCharts(const RunRecord& record);

/// 1, 2 or 5 times a power of ten, and at least `value`.
double roundedUp(double value);
/// Short, such as "2500" or "30M".
std::string tickText(double value);

} // namespace vrs
