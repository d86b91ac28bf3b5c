#include "chart_view.h"

#include "drawing.h"
#include "wording/facts.h"

#include <QToolTip>
#include <QVBoxLayout>
#include <qcustomplot.h>
#include <utility>

namespace vrs {
namespace {

QVector<double> listOf(const std::vector<double>& values) {
    return {values.begin(), values.end()};
}

class ShortTicks : public QCPAxisTickerFixed {
    QString getTickLabel(double tick, const QLocale& /*locale*/, QChar /*format*/, int /*precision*/) override {
        return qs(tickText(std::abs(tick)));
    }
};

void styleAxis(QCPAxis* axis, const QPalette& palette, const QFont& font, bool wholeNumbers, int mostSteps = 7) {
    const QPen faint(palette.color(QPalette::Mid));
    axis->setBasePen(axis->orientation() == Qt::Vertical ? QPen(Qt::NoPen) : faint);
    axis->setTickPen(Qt::NoPen);
    axis->setSubTicks(false);
    axis->grid()->setPen(axis->orientation() == Qt::Vertical ? faint : QPen(Qt::NoPen));
    axis->grid()->setZeroLinePen(Qt::NoPen);
    axis->setTickLabelColor(toneColour(Tone::Neutral, palette));
    axis->setLabelColor(toneColour(Tone::Neutral, palette));
    axis->setTickLabelFont(font);
    axis->setLabelFont(font);
    axis->setLabelPadding(0);
    const auto ticker = QSharedPointer<ShortTicks>::create();
    const double step = roundedUp(axis->range().size() / std::max(mostSteps, 1));
    ticker->setTickStep(wholeNumbers ? std::max(step, 1.0) : step);
    axis->setTicker(ticker);
}

QCPItemText* addText(QCPAxisRect* pane, const QString& text, const QColor& colour, QPointF place,
                     Qt::Alignment alignment, bool bold = false) {
    auto* item = new QCPItemText(pane->parentPlot());
    auto font = pane->parentPlot()->font();
    font.setBold(bold);
    item->setClipToAxisRect(false);
    item->position->setType(QCPItemPosition::ptAxisRectRatio);
    item->position->setAxisRect(pane);
    item->position->setCoords(place);
    item->setPositionAlignment(alignment);
    item->setPadding({0, 0, 0, 4});
    item->setFont(font);
    item->setColor(colour);
    item->setText(text);
    return item;
}

void shade(QCPAxisRect* pane, const Chart& chart, const QColor& colour) {
    for (const auto& [begin, end] : chart.shaded) {
        auto* item = new QCPItemRect(pane->parentPlot());
        item->setLayer("background");
        item->setClipAxisRect(pane);
        item->setPen(Qt::NoPen);
        item->setBrush(colour);
        for (auto* corner : {item->topLeft, item->bottomRight})
            corner->setAxes(pane->axis(QCPAxis::atBottom), pane->axis(QCPAxis::atLeft));
        item->topLeft->setCoords(begin, pane->axis(QCPAxis::atLeft)->range().upper);
        item->bottomRight->setCoords(end, pane->axis(QCPAxis::atLeft)->range().lower);
    }
}

// An empty bar would still be drawn as a red line.
QCPBars* addBars(QCPAxisRect* pane, const Series& series, double width, const QColor& colour, bool hatched) {
    auto* bars = new QCPBars(pane->axis(QCPAxis::atBottom), pane->axis(QCPAxis::atLeft));
    bars->setWidth(width);
    bars->setStackingGap(0);
    bars->setPen(QPen(colour));
    bars->setBrush(QBrush(colour, hatched ? Qt::BDiagPattern : Qt::SolidPattern));
    for (std::size_t i = 0; i < series.x.size(); ++i)
        if (series.y[i] > 0)
            bars->addData(series.x[i], series.y[i]);
    return bars;
}

// From 0 to 120 °C over the height of the pane, which keeps it beneath a healthy card's bandwidth.
bool addTemperature(QCPAxisRect* pane, const Chart& chart, const QPalette& palette) {
    auto* scale = pane->axis(QCPAxis::atRight);
    scale->setVisible(!chart.temperature.x.empty());
    if (!scale->visible())
        return false;
    scale->setRange(0, 120);
    styleAxis(scale, palette, pane->parentPlot()->font(), true);
    const auto ticks = QSharedPointer<QCPAxisTickerText>::create();
    for (const int celsius : {40, 80})
        ticks->addTick(celsius, qs(readingText(celsius, "°C")));
    scale->setTicker(ticks);
    scale->setTickLabels(true);
    scale->setTickLabelColor(toneColour(Tone::Warning, palette));
    auto* line = pane->parentPlot()->addGraph(pane->axis(QCPAxis::atBottom), pane->axis(QCPAxis::atRight));
    line->setPen(QPen(toneColour(Tone::Warning, palette), chart.temperature.x.size() < 400 ? 2 : 1, Qt::DashLine));
    line->setData(listOf(chart.temperature.x), listOf(chart.temperature.y), true);
    return true;
}

bool addSlowTests(QCPAxisRect* pane, const Chart& chart, const QPalette& palette) {
    if (chart.slowTests.x.empty() || chart.series.empty())
        return false;
    auto* dots = pane->parentPlot()->addGraph(pane->axis(QCPAxis::atBottom), pane->axis(QCPAxis::atLeft));
    dots->setLineStyle(QCPGraph::lsNone);
    dots->setScatterStyle(QCPScatterStyle(QCPScatterStyle::ssDisc, toneColour(Tone::Neutral, palette), 3));
    dots->setData(listOf(chart.slowTests.x), listOf(chart.slowTests.y), true);
    return true;
}

// The user's own marks, and a low green bar for each clean iteration.
void addMarks(QCPAxisRect* pane, const Chart& chart, const QPalette& palette) {
    const auto across = pane->axis(QCPAxis::atBottom)->range();
    int row = 0;
    for (const auto& mark : chart.marks) {
        if (!across.contains(mark.seconds))
            continue;
        // The labels take turns on three rows, since marks can be close together.
        addText(pane, QString(row++ % 3, '\n') + ' ' + qs(mark.label), palette.color(QPalette::Text),
                {(mark.seconds - across.lower) / across.size(), 0}, Qt::AlignLeft | Qt::AlignTop)
            ->setTextAlignment(Qt::AlignLeft);
        auto* line = pane->parentPlot()->addGraph(pane->axis(QCPAxis::atBottom), pane->axis(QCPAxis::atLeft));
        line->setPen(QPen(toneColour(Tone::Neutral, palette), 1, Qt::DotLine));
        line->setLineStyle(QCPGraph::lsImpulse);
        line->addData(mark.seconds, chart.yRange().second);
    }
    if (chart.cleanUpTo == 0 || chart.series.empty())
        return;
    auto clean = chart.series.front();
    for (std::size_t i = 0; i < clean.y.size(); ++i)
        clean.y[i] = clean.y[i] == 0 && clean.x[i] <= chart.cleanUpTo ? chart.yRange().second / 16 : 0;
    addBars(pane, clean, chart.barWidth, toneColour(chart.cleanTone, palette), false);
}

} // namespace

ChartView::ChartView(const QString& accessibleName, bool zoomable) : plot_(new QCustomPlot(this)), zoomable_(zoomable) {
    setAccessibleName(accessibleName);
    setMinimumHeight(90);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(6, 3, 3, 3);
    layout->addWidget(plot_);
    plot_->setAutoAddPlottableToLegend(false);
    plot_->setFocusPolicy(Qt::NoFocus);
    connect(plot_, &QCustomPlot::mouseMove, this, [this](const QMouseEvent* event) { showValuesAt(event->pos()); });
    if (!zoomable)
        return;
    setFocusPolicy(Qt::StrongFocus);
    plot_->setInteractions(QCP::iRangeDrag | QCP::iRangeZoom);
    connect(plot_, &QCustomPlot::mouseDoubleClick, this, [this] {
        zoomed_ = false;
        redraw();
    });
}

void ChartView::setCharts(std::vector<Chart> charts) {
    // A shorter axis is another run.
    zoomed_ = zoomed_ && !charts.empty() && !charts_.empty() && charts.front().xEnd >= charts_.front().xEnd;
    charts_ = std::move(charts);
    redraw();
}

void ChartView::buildPanes() {
    plot_->plotLayout()->clear();
    plot_->plotLayout()->setRowSpacing(0);
    panes_.clear();
    auto* aligned = new QCPMarginGroup(plot_);
    for (std::size_t i = 0; i < charts_.size(); ++i) {
        auto* pane = panes_.emplace_back(new QCPAxisRect(plot_));
        plot_->plotLayout()->addElement(static_cast<int>(i), 0, pane);
        // The last pane also holds the axis labels.
        plot_->plotLayout()->setRowStretchFactor(static_cast<int>(i), i + 1 == charts_.size() ? 1.4 : 1);
        pane->setMarginGroup(QCP::msLeft, aligned);
        pane->setMinimumSize(50, 10);
        pane->setMinimumMargins({44, fontMetrics().height() + 10, 14, 2});
        pane->setRangeDrag(Qt::Horizontal);
        pane->setRangeZoom(Qt::Horizontal);
        for (auto* axis : pane->axes())
            axis->grid()->setLayer("grid");
        connect(pane->axis(QCPAxis::atBottom), qOverload<const QCPRange&>(&QCPAxis::rangeChanged), this,
                [this](const QCPRange& range) {
                    if (redrawing_)
                        return;
                    zoomed_ = true;
                    const QScopedValueRollback guard(redrawing_, true);
                    for (auto* each : panes_) {
                        each->axis(QCPAxis::atBottom)
                            ->setRange(range.bounded(charts_.front().xBegin, charts_.front().xEnd));
                        styleAxis(each->axis(QCPAxis::atBottom), palette(), font(), false);
                    }
                });
    }
}

void ChartView::redraw() {
    if (!isVisible())
        return;
    const QScopedValueRollback guard(redrawing_, true);
    plot_->clearPlottables();
    plot_->clearItems();
    if (panes_.size() != charts_.size())
        buildPanes();
    plot_->setFont(font());
    plot_->setBackground(palette().color(QPalette::Base));
    for (std::size_t i = 0; i < charts_.size(); ++i)
        drawChart(charts_[i], panes_[i], i + 1 == charts_.size());
    if (!window()->testAttribute(Qt::WA_DontShowOnScreen))
        return plot_->replot(QCustomPlot::rpQueuedReplot);
    // On paper it must be ready at once, and sharper than on a screen.
    plot_->setBufferDevicePixelRatio(3);
    plot_->setPlottingHint(QCP::phCacheLabels, false);
    plot_->replot();
}

void ChartView::drawChart(const Chart& chart, QCPAxisRect* pane, bool last) {
    auto* x = pane->axis(QCPAxis::atBottom);
    auto* y = pane->axis(QCPAxis::atLeft);
    const bool bars = chart.barWidth > 0;
    if (!zoomed_)
        x->setRange(chart.xBegin, chart.xEnd);
    y->setRange(chart.yRange().first, chart.yRange().second);
    styleAxis(x, palette(), font(), bars && !zoomable_, std::min(width() / 70, 8));
    // As many labels as have room.
    styleAxis(y, palette(), font(), bars,
              std::min(height() / static_cast<int>(charts_.size()) / fontMetrics().height() / 2 - 1, 4));
    x->setTickLabels(last && (!chart.series.empty() || charts_.size() > 1));
    x->setLabel(last ? qs(chart.xLabel) : QString());
    y->setTickLabels(!chart.series.empty());
    y->grid()->setVisible(!chart.series.empty());
    shade(pane, chart, toneWash(Tone::Warning, palette()));

    std::vector<std::pair<QString, QColor>> keys;
    QCPBars* below = nullptr;
    for (std::size_t i = 0; i < chart.series.size(); ++i) {
        const auto& series = chart.series[i];
        if (bars) {
            auto* added =
                addBars(pane, series, chart.barWidth, toneColour(i == 0 ? Tone::Bad : Tone::Busy, palette()), i > 0);
            added->moveAbove(std::exchange(below, added));
            keys.emplace_back((i == 0 ? "■ " : "▨ ") + qs(series.name), added->pen().color());
            continue;
        }
        auto* line = plot_->addGraph(x, y);
        // Qt is slow to draw a thick line through many points. A Standard run has 360.
        const int width = series.x.size() < 400 ? 2 : 1;
        line->setPen(QPen(toneColour(i == 0 ? Tone::Busy : Tone::Warning, palette()), width,
                          i == 0 ? Qt::SolidLine : Qt::DashLine));
        line->setScatterStyle(QCPScatterStyle(
            series.x.size() < (chart.remark.empty() ? 30U : 2U) ? QCPScatterStyle::ssDisc : QCPScatterStyle::ssNone,
            6));
        line->setData(listOf(series.x), listOf(series.y), true);
        if (i == 0 && chart.fromZero && width > 1)
            line->setBrush(toneWash(Tone::Busy, palette()));
        keys.emplace_back((i == 0 ? "— " : "- - ") + qs(series.name), line->pen().color());
    }
    if (keys.size() < 2)
        keys.clear();
    if (addTemperature(pane, chart, palette()))
        keys = {{"- - " + qs(chart.temperature.name), toneColour(Tone::Warning, palette())}};
    if (addSlowTests(pane, chart, palette()))
        keys.emplace_back("• " + qs(chart.slowTests.name), toneColour(Tone::Neutral, palette()));
    if (!chart.remark.empty())
        keys.emplace_back(qs(chart.remark), chart.remarkTone == Tone::Neutral
                                                ? palette().color(QPalette::Text)
                                                : toneColour(chart.remarkTone, palette()));
    addMarks(pane, chart, palette());
    if (!chart.shaded.empty())
        keys.emplace_back("■ " + tr("Slowed by heat"), toneColour(Tone::Warning, palette()));

    const auto faint = toneColour(Tone::Neutral, palette());
    addText(pane, qs(chart.title), palette().color(QPalette::Text), {0, 0}, Qt::AlignLeft | Qt::AlignBottom, true);
    auto bold = font();
    bold.setBold(true);
    int room =
        width() - (chart.temperature.x.empty() ? 80 : 115) - QFontMetrics(bold).horizontalAdvance(qs(chart.title));
    for (const auto& key : keys)
        room -= fontMetrics().horizontalAdvance(key.first) + 14;
    // Keys that would run into the title make way, the first of them first.
    for (; room < -14 && !keys.empty(); keys.erase(keys.begin()))
        room += fontMetrics().horizontalAdvance(keys.front().first) + 14;
    int taken = 0;
    for (auto key = keys.rbegin(); key != keys.rend(); taken += fontMetrics().horizontalAdvance(key++->first) + 14)
        addText(pane, key->first, key->second, {1, 0}, Qt::AlignRight | Qt::AlignBottom)->setPadding({0, 0, taken, 4});
    const bool allZero = bars && std::ranges::all_of(chart.series, [](const Series& s) {
                             return std::ranges::count(s.y, 0.0) == std::ssize(s.y);
                         });
    if (chart.series.empty() || (allZero && chart.cleanUpTo == 0))
        addText(pane, chart.series.empty() ? tr("No readings") : tr("None seen"), faint, {0.5, 0.3}, Qt::AlignCenter);
}

void ChartView::showValuesAt(const QPoint& position) {
    if (panes_.empty())
        return;
    const double at = panes_.front()->axis(QCPAxis::atBottom)->pixelToCoord(position.x());
    QStringList lines;
    for (const auto& chart : charts_)
        for (const auto& series : chart.series) {
            const auto nearest = std::ranges::min_element(series.x, {}, [at](double x) { return std::abs(x - at); });
            if (lines.empty())
                lines << QString("%1: %L2").arg(qs(chart.xLabel)).arg(*nearest, 0, 'g', 5);
            lines << QString("%1 (%2): %L3")
                         .arg(qs(chart.title), qs(series.name))
                         .arg(series.y[nearest - series.x.begin()], 0, 'f', chart.barWidth > 0 ? 0 : 1);
        }
    QToolTip::showText(plot_->mapToGlobal(position), lines.join('\n'), plot_);
}

void ChartView::keyPressEvent(QKeyEvent* event) {
    if (!zoomable_ || panes_.empty())
        return QWidget::keyPressEvent(event);
    auto* x = panes_.front()->axis(QCPAxis::atBottom);
    switch (event->key()) {
    case Qt::Key_Plus:
    case Qt::Key_Minus:
        x->scaleRange(event->key() == Qt::Key_Plus ? 0.5 : 2);
        break;
    case Qt::Key_Left:
    case Qt::Key_Right:
        x->moveRange(x->range().size() * (event->key() == Qt::Key_Left ? -0.25 : 0.25));
        break;
    case Qt::Key_Home:
        zoomed_ = false;
        break;
    default:
        return QWidget::keyPressEvent(event);
    }
    redraw();
}

void ChartView::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange)
        redraw();
    QWidget::changeEvent(event);
}

void ChartView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    drawCard(painter, rect(), palette().color(QPalette::Base),
             palette().color(hasFocus() ? QPalette::Highlight : QPalette::Mid));
}

void ChartView::resizeEvent(QResizeEvent* /*event*/) {
    redraw();
}

void ChartView::showEvent(QShowEvent* event) {
    QWidget::showEvent(event);
    redraw();
}

} // namespace vrs
