// What the plots show, apart from how: the window and the HTML report draw the same charts.
#pragma once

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

    /// The y axis: round numbers that take in every value.
    [[nodiscard]] std::pair<double, double> yRange() const;
};

Chart errorsPerIteration(const RunRecord& record);
Chart bandwidthOverTime(const RunRecord& record);
Chart wrongBits(const RunRecord& record);
/// It has no series unless the follow-up could tell the parts of the memory system apart.
Chart placesByChannel(const RunRecord& record);
Chart focusRate(const RunRecord& record);
/// Errors, bandwidth, temperatures and clocks, on one time axis. A chart whose sensors are missing has no series.
std::array<Chart, 4> timelineCharts(const RunRecord& record);

/// 1, 2 or 5 times a power of ten, and at least `value`.
double roundedUp(double value);
/// Short, such as "2,500" or "30M".
std::string tickText(double value);

} // namespace vrs
