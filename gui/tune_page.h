#pragma once

#include "chart_view.h"
#include "driver_view.h"
#include "run_page.h"
#include "table_view.h"

class QLineEdit;

namespace vrs {

/// Finding the best memory clock: the steps of a tuning run, as rows and as points.
class TunePage : public RunPage {
    Q_OBJECT

public:
    explicit TunePage(const Services& lent);

signals:
    /// The tuning run is over, and the user wants the Standard test at the clock that is set.
    void standardRequested(double tunedUpMegahertz);

protected:
    Plan readPlan() override { return planFor("tune"); }
    void showContents() override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void showBody();
    void showConfirmation(const RunRecord& record);
    void showCompact(const RunRecord& record);

    bool confirmsWhenFinished_ = false;
    Card* sheet_ = new Card;
    DriverView* driverView_ = new DriverView;
    TableView* table_;
    ChartView* chart_;
    QLineEdit* label_;
    QPushButton* mark_;
    QPushButton* confirm_;
    QPushButton* openCompact_;
    /// A small window of its own, which stays above the user's overclocking tool.
    QWidget* compact_;
    QLabel* compactFigures_;
    QLabel* compactAdvice_;
};

} // namespace vrs
