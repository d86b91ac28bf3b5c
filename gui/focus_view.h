#pragma once

#include "chart_view.h"
#include "drawing.h"

class QCheckBox;

namespace vrs {

/// Errors per second, in figures that can be read from across a bench, beside a live plot.
class FocusView : public Card {
    Q_OBJECT

public:
    FocusView();
    void showRecord(const RunRecord& record);

signals:
    void marked(const std::string& label);

private:
    QLabel* rate_;
    QLabel* hint_;
    QCheckBox* sound_;
    ChartView* chart_;
    bool hadErrors_ = true;
};

} // namespace vrs
