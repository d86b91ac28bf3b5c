#pragma once

#include "wording/charts.h"

#include <QWidget>

class QCustomPlot;
class QCPAxisRect;

namespace vrs {

/// Charts stacked over one x axis. This is the only class that knows QCustomPlot.
class ChartView : public QWidget {
    Q_OBJECT
public:
    /// A zoomable view follows the wheel, a drag, and the keys + - Left Right; Home or a double click shows all.
    ChartView(const QString& accessibleName, bool zoomable);

    void setCharts(std::vector<Chart> charts);

protected:
    void changeEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void buildPanes();
    void redraw();
    void drawChart(const Chart& chart, QCPAxisRect* pane, bool last);
    void showValuesAt(const QPoint& position);

    QCustomPlot* plot_;
    std::vector<Chart> charts_;
    std::vector<QCPAxisRect*> panes_;
    bool zoomable_;
    bool zoomed_ = false;
    bool redrawing_ = false;
};

} // namespace vrs
