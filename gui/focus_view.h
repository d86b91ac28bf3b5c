#pragma once

#include "chart_view.h"
#include "drawing.h"

class QCheckBox;
class QPushButton;
class QSpinBox;

namespace vrs {

/// Errors per second, in figures that can be read from across a bench, beside a live plot.
class FocusView : public Card {
    Q_OBJECT

public:
    FocusView();
    void showRecord(const RunRecord& record);

signals:
    void marked(const std::string& label);

protected:
    bool eventFilter(QObject* box, QEvent* event) override;

private:
    void mark(int chip);

    QLabel* rate_;
    QLabel* celsius_;
    /// The rate and the controls, which make way for the curve once the search is over.
    QWidget* live_;
    QSpinBox* chip_;
    QPushButton* mark_;
    QCheckBox* sound_;
    ChartView* chart_;
    bool hadErrors_ = true;
};

} // namespace vrs
