#pragma once

#include "chart_view.h"
#include "history_tab.h"
#include "memory_map.h"
#include "options_dialog.h"
#include "tests_tab.h"

#include <QTabWidget>

namespace vrs {

/// The technician's workbench. Only the tab on show is kept up to date.
class DetailsTabs : public QTabWidget {
    Q_OBJECT
public:
    explicit DetailsTabs(QSettings& settings);

    void showRecord(const RunRecord& record);
    void setRunning(bool running) const;

    TestsTab* const tests;
    HistoryTab* const history;
    OptionsDialog* const options;

protected:
    void showEvent(QShowEvent* event) override;

private:
    void addPage(const QString& title, QWidget* content, const std::vector<QWidget*>& footer,
                 std::function<void()> update);
    void updatePage();
    void updateErrors();
    void updateCard();
    void filterErrors(std::optional<std::uint64_t> regionOffset);

    RunRecord record_;
    std::optional<std::uint64_t> regionFilter_;
    std::vector<std::function<void()>> updates_;
    TableView* errors_;
    QLabel* errorsCaption_;
    QPushButton* allErrors_;
    TableView* card_;
};

} // namespace vrs
