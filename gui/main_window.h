#pragma once

#include "controller.h"
#include "details_tabs.h"
#include "device_picker.h"
#include "focus_view.h"
#include "report/reports.h"
#include "result_panel.h"

#include <QMainWindow>

class QStackedWidget;
class QToolButton;

namespace vrs {

class MainWindow : public QMainWindow {
    Q_OBJECT
public:
    MainWindow();
    /// Ends the run as a stopped one, so that the next start does not take it for a crash.
    void shutDown() { controller_.shutDown(); }

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    // main_window_layout.cpp
    QLayout* buildControls();
    QWidget* buildOverview();
    QLayout* buildFooter();
    void buildMenus();
    void connectParts();

    void refreshDevices();
    void onDevices(const DeviceList& list);
    void tellDeviceProblems();
    void onHistory(const std::vector<HistoryEntry>& entries);
    void onRecords(const Records& records);

    /// Builds the plan that the controls describe, lets `adjust` change it, and hands it to `use`; or says what is
    /// wrong.
    void withPlan(const std::function<void(Plan&)>& adjust, const std::function<void(const Plan&)>& use);
    void start(const std::function<void(Plan&)>& adjust);
    void simulate(const char* fault);
    void open(const fs::path& journal, const QString& origin = {});
    void repeat(const Records& earlier, bool focus = false);

    void showRecords();
    void showIdle();
    void updateControls();
    /// Stays on screen until the next one.
    void tell(Tone tone, const QString& text);

    QSettings settings_;
    Controller controller_{this};
    Records records_;
    QString origin_;
    DeviceList devices_;
    bool listing_ = false;
    bool alerted_ = false;
    bool showWorstRun_ = false;
    bool lookedForInterruptedRun_ = false;

    DevicePicker* picker_ = new DevicePicker;
    QPushButton* refresh_ = nullptr;
    QComboBox* preset_ = new QComboBox;
    QComboBox* size_ = new QComboBox;
    QPushButton* start_ = nullptr;
    QTabBar* runTabs_ = new QTabBar;
    ResultPanel* result_ = new ResultPanel;
    QStackedWidget* pages_ = nullptr;
    ChartView* errorsChart_ = nullptr;
    ChartView* bandwidthChart_ = nullptr;
    ChartView* partsChart_ = nullptr;
    FocusView* focusView_ = new FocusView;
    DetailsTabs* details_;
    QToolButton* showDetails_ = nullptr;
    QLabel* message_ = paragraph();
    QPushButton* focus_ = nullptr;
    QPushButton* copy_ = nullptr;
    QPushButton* save_ = nullptr;
    QList<QAction*> idleActions_;
};

} // namespace vrs
