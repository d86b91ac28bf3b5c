#pragma once

#include "chart_view.h"
#include "diagnosis/tuning.h"
#include "table_view.h"

class QPushButton;

namespace vrs {

/// The steps of a tuning run, as rows and as points.
class TunePage : public QWidget {
    Q_OBJECT

public:
    TunePage();
    void showRecord(const RunRecord& record);

signals:
    void markRequested();
    void confirmRequested();

private:
    TableView* table_;
    ChartView* chart_;
    QPushButton* mark_;
    QPushButton* confirm_;
    /// A small window of its own, which stays above the user's overclocking tool.
    QWidget* compact_;
    QLabel* compactFigures_;
    QLabel* compactBest_;
};

} // namespace vrs
