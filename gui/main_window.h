#pragma once

#include "card_view.h"
#include "controller.h"
#include "details_tabs.h"
#include "focus_view.h"
#include "memory_map.h"
#include "options_dialog.h"
#include "plan_fields.h"
#include "report_saving.h"
#include "result_panel.h"
#include "tune_page.h"

#include <QMainWindow>
#include <QSettings>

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
    QWidget* buildOverview();
    QLayout* buildFooter();
    void buildMenus();
    void connectParts();

    // main_window_results.cpp
    QMenu* buildShareMenu();
    /// Without what identifies the card, if the user has asked for that.
    [[nodiscard]] Records sharedRecords() const;
    void save(const QString& name, const std::vector<SavedFormat>& formats);
    void askForNote(const fs::path& journal, const std::string& note);
    void compare(const RunRecord& before, const RunRecord& after);

    void refreshDevices();
    void onDevices(const DeviceList& list);
    void onDevicePicked();
    void tellDeviceProblems();
    void onHistory(const std::vector<HistoryEntry>& entries);
    void onRecords(const Records& records);
    void onFinished();

    /// Builds the plan that the controls describe, lets `adjust` change it, and hands it to `use`; or says what is
    /// wrong.
    void withPlan(const std::function<void(Plan&)>& adjust, const std::function<void(const Plan&)>& use);
    void start(const std::function<void(Plan&)>& adjust);
    void simulate(const char* fault);
    void open(const fs::path& journal, const QString& origin = {});
    void repeat(const Records& earlier, bool focus = false);
    void confirmBestStep();

    void showRecords();
    void showIdle();
    void updateControls();
    /// Stays on screen until the next one.
    void tell(Tone tone, const QString& text);

    QSettings settings_;
    Controller controller_{this};
    Records records_;
    fs::path journal_;
    QString origin_;
    DeviceList devices_;
    RunRecord inspection_;
    bool listing_ = false;
    bool alerted_ = false;
    bool showWorstRun_ = false;
    bool lookedForInterruptedRun_ = false;
    bool startsWhenFinished_ = false;
    bool mayClose_ = false;
    QString savedFile_;

    OptionsDialog* options_;
    PlanFields* controls_;
    QTabBar* runTabs_ = new QTabBar;
    ResultPanel* result_ = new ResultPanel;
    QStackedWidget* pages_ = nullptr;
    CardView* cardView_ = new CardView;
    QWidget* overview_ = nullptr;
    MemoryMap* map_ = new MemoryMap;
    ChartView* errorsChart_ = nullptr;
    ChartView* bandwidthChart_ = nullptr;
    FocusView* focusView_ = new FocusView;
    TunePage* tuneView_ = new TunePage;
    DetailsTabs* details_;
    QToolButton* showDetails_ = nullptr;
    QLabel* message_ = paragraph();
    QPushButton* openSaved_ = nullptr;
    QPushButton* focus_ = nullptr;
    QPushButton* share_ = nullptr;
    QPushButton* save_ = nullptr;
    QAction* private_ = nullptr;
    QAction* note_ = nullptr;
    QList<QAction*> idleActions_;
};

} // namespace vrs
