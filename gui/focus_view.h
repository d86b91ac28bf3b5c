#pragma once

#include "chart_view.h"

class QCheckBox;
class QLabel;

namespace vrs {

/// Errors per second, in figures that can be read from across a bench, beside a live plot.
class FocusView : public QWidget {
    Q_OBJECT

public:
    FocusView();
    void showRecord(const RunRecord& record);

private:
    QLabel* rate_;
    QCheckBox* sound_;
    ChartView* chart_;
    bool hadErrors_ = true;
};

} // namespace vrs
