#pragma once

#include "history_page.h"
#include "tests_tab.h"

#include <QTabWidget>

namespace vrs {

/// The technician's workbench. Only the tab on show is kept up to date.
class DetailsTabs : public QTabWidget {
    Q_OBJECT

public:
    explicit DetailsTabs(Controller& controller);

    void showRecord(const RunRecord& record);
    void setRunning(bool running) const;
    void showEvidence() { setCurrentIndex(0); }
    /// Shows the sampled errors of one square of the map, or all of them.
    void filterErrors(std::optional<std::uint64_t> regionOffset);

    TestsTab* const tests;
    HistoryPage* const history;

protected:
    void showEvent(QShowEvent* event) override;

private:
    void addPage(const QString& title, QWidget* content, const std::vector<QWidget*>& footer,
                 std::function<void()> update);
    void addEvidence();
    void addCard();
    void updatePage();
    void updateErrors();

    RunRecord record_;
    std::optional<std::uint64_t> regionFilter_;
    std::vector<std::function<void()>> updates_;
    TableView* errors_;
    QLabel* errorsCaption_;
    QPushButton* allErrors_;
};

} // namespace vrs
