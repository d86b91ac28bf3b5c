#include "report/svg.h"

#include "base/text.h"

#include <kainjow/mustache.hpp>

#include <algorithm>
#include <cmath>

namespace vrs {
namespace {

constexpr double plotLeft = 52;
constexpr double plotRight = 410;
constexpr double plotTop = 8;
constexpr double plotBottom = 128;

class ChartPainter {
public:
    explicit ChartPainter(const Chart& chart)
        : chart_(chart), yBegin_(chart.yRange().first), yEnd_(chart.yRange().second) {}

    std::string paint() {
        for (const auto& [begin, end] : chart_.shaded)
            rectangle("shade", x(begin), plotTop, x(end) - x(begin), plotBottom - plotTop);
        axes();
        for (std::size_t i = 0; i < chart_.series.size(); ++i) {
            if (chart_.barWidth > 0)
                bars(chart_.series[i], i);
            else
                line(chart_.series[i], i);
        }
        // The labels take turns on three rows, since marks can be close together.
        int row = 0;
        for (const auto& mark : chart_.marks)
            if (mark.seconds >= chart_.xBegin)
                svg_ += fmt::format(
                    R"(<path class="mark" d="M{0:.1f} {1}V{2}"/><text x="{0:.1f}" y="{1}" dx="3" dy="{4}">{3}</text>)",
                    x(mark.seconds), plotTop, plotBottom, kainjow::mustache::html_escape(mark.label),
                    8 + 10 * (row++ % 3));
        return R"(<svg viewBox="0 0 420 148" aria-hidden="true">)" + svg_ + "</svg>";
    }

private:
    [[nodiscard]] double x(double value) const {
        return std::lerp(plotLeft, plotRight, (value - chart_.xBegin) / (chart_.xEnd - chart_.xBegin));
    }
    [[nodiscard]] double y(double value) const {
        return std::lerp(plotBottom, plotTop, (value - yBegin_) / (yEnd_ - yBegin_));
    }

    void rectangle(const std::string& style, double left, double top, double width, double height) {
        svg_ += fmt::format(R"(<rect class="{}" x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}"/>)", style, left,
                            top, width, height);
    }

    void axes() {
        const double yStep = std::max(roundedUp((yEnd_ - yBegin_) / 5), chart_.barWidth > 0 ? 1.0 : 0.0);
        for (double i = std::ceil(yBegin_ / yStep - 1e-6); i <= yEnd_ / yStep + 1e-6; ++i)
            svg_ += fmt::format(
                R"(<path class="grid" d="M{} {:.1f}H{}"/><text x="{}" y="{:.1f}" text-anchor="end">{}</text>)",
                plotLeft, y(i * yStep), plotRight, plotLeft - 5, y(i * yStep) + 3, tickText(i * yStep));
        const double xStep = roundedUp((chart_.xEnd - chart_.xBegin) / 8);
        for (double i = std::max(std::ceil(chart_.xBegin / xStep), 0.0); i * xStep <= chart_.xEnd; ++i)
            svg_ += fmt::format(R"(<text x="{:.1f}" y="{}" text-anchor="middle">{}</text>)", x(i * xStep),
                                plotBottom + 14, tickText(i * xStep));
    }

    // A single error must show beside a million.
    void bars(const Series& series, std::size_t index) {
        const double width = std::max(x(chart_.barWidth) - x(0), 1.0);
        for (std::size_t i = 0; i < series.x.size(); ++i) {
            // A clean iteration leaves a mark, so that a healthy card's plot is not empty.
            if (series.y[i] <= 0 && series.x[i] <= chart_.cleanUpTo && chart_.cleanUpTo > 0)
                rectangle(chart_.cleanTone == Tone::Good ? "passed" : "theirs", x(series.x[i]) - width / 2,
                          plotBottom - 6, width, 6);
            if (series.y[i] <= 0)
                continue;
            const double height = std::max(y(0) - y(series.y[i]), 1.5);
            const double stacked = stacks_[series.x[i]] += height;
            rectangle(fmt::format("bar{}", index), x(series.x[i]) - width / 2, plotBottom - stacked, width, height);
        }
    }

    void line(const Series& series, std::size_t index) {
        svg_ += fmt::format(R"(<path class="line{}" d="M{:.1f} {:.1f})", index, x(series.x[0]), y(series.y[0]));
        for (std::size_t i = 0; i < series.x.size(); ++i)
            svg_ += fmt::format("L{:.1f} {:.1f}", x(series.x[i]), y(series.y[i]));
        svg_ += R"("/>)";
        for (std::size_t i = 0; i < series.x.size() && series.x.size() < 30; ++i)
            svg_ += fmt::format(R"(<circle class="dot{}" cx="{:.1f}" cy="{:.1f}" r="2"/>)", index, x(series.x[i]),
                                y(series.y[i]));
    }

    const Chart& chart_;
    double yBegin_;
    double yEnd_;
    std::map<double, double> stacks_;
    std::string svg_;
};

} // namespace

std::string chartSvg(const Chart& chart) {
    return ChartPainter(chart).paint();
}

std::string mapSvg(const std::vector<Region>& regions) {
    constexpr std::size_t rows = 8;
    std::array<std::string, 3> squares;
    std::string crosses;
    for (std::size_t i = 0; i < regions.size(); ++i) {
        const auto corner = fmt::format("M{} {}", i / rows * 10, i % rows * 10);
        squares.at(static_cast<std::size_t>(regions[i].state)) += corner + "h9v9h-9z";
        if (regions[i].state == RegionState::Bad)
            crosses += corner + "m2 2l5 5m0-5l-5 5";
    }
    return fmt::format(R"(<svg viewBox="-1 -1 {} {}" aria-hidden="true"><path class="untested" d="{}"/>)"
                       R"(<path class="clean" d="{}"/><path class="bad" d="{}"/><path class="cross" d="{}"/></svg>)",
                       (regions.size() + rows - 1) / rows * 10 + 1, rows * 10 + 1, squares[0], squares[1], squares[2],
                       crosses);
}

} // namespace vrs
