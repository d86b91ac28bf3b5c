#pragma once

#include "history_page.h"
#include "test_page.h"
#include "tune_page.h"

#include <QMainWindow>

class QMenu;
class QTabBar;

namespace vrs {

/// Joins the three pages, and holds what they share.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow();

    /// Ends the run as a stopped one, so that the next start does not take it for a crash.
    void shutDown() { controller_.shutDown(); }

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    QWidget* buildHeader();
    QMenu* buildHelpMenu();
    void connectPages();
    void refreshDevices();
    void recoverInterruptedRun(const std::vector<HistoryEntry>& entries);
    void open(const fs::path& journal, const QString& origin);
    /// Brings up the page that runs this plan.
    RunPage& turnTo(const Plan& plan);
    [[nodiscard]] MessageLine& messages() const;

    QSettings settings_;
    Controller controller_{this};
    OptionsDialog* options_;
    TestPage* test_;
    TunePage* tune_;
    HistoryPage* history_;
    /// Test or Tune, whichever was last on show.
    RunPage* runPage_;
    QTabBar* places_;
    bool lookedForInterruptedRun_ = false;
    bool mayClose_ = false;
};

} // namespace vrs
