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
    /// Stretches of x in which the card was throttled.
    std::vector<std::pair<double, double>> shaded;

    /// The top of the y axis: a round number above every value.
    [[nodiscard]] double yEnd() const;
};

Chart errorsPerIteration(const RunRecord& record);
Chart bandwidthOverTime(const RunRecord& record);
Chart wrongBits(const RunRecord& record);
/// It has no series unless the follow-up could tell the parts of the memory system apart.
Chart placesByPart(const RunRecord& record);
Chart focusRate(const RunRecord& record);
/// Errors, bandwidth, temperatures and clocks, on one time axis. A chart whose sensors are missing has no series.
std::array<Chart, 4> timelineCharts(const RunRecord& record);

/// 1, 2 or 5 times a power of ten, and at least `value`.
double roundedUp(double value);

} // namespace vrs
