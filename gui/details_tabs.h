#pragma once

#include "memtests/steps.h"
#include "tests_tab.h"

#include <QTabWidget>

namespace vrs {

/// The technician's workbench. Only the tab on show is kept up to date.
class DetailsTabs : public QTabWidget {
    Q_OBJECT

public:
    DetailsTabs();

    void showRecord(const RunRecord& record);
    /// Shows the sampled errors of one square of the map, or all of them.
    void filterErrors(std::optional<Range> offsets);

    TestsTab* const tests;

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
    std::optional<Range> regionFilter_;
    std::vector<std::function<void()>> updates_;
    TableView* errors_;
    QLabel* errorsCaption_;
    QPushButton* allErrors_;
};

} // namespace vrs
