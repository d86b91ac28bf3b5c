#pragma once

#include "controller.h"
#include "table_view.h"

class QPushButton;

namespace vrs {

/// Earlier runs, to open, repeat or compare.
class HistoryTab : public QWidget {
    Q_OBJECT
public:
    HistoryTab();

    void setEntries(std::vector<HistoryEntry> entries);
    void setRunning(bool running);
    void showComparison(const std::vector<RunRecord>& records);

signals:
    void openRequested(const vrs::fs::path& journal);
    void repeatRequested(const vrs::fs::path& journal);
    void compareRequested(const std::vector<vrs::fs::path>& journals);

private:
    [[nodiscard]] std::vector<fs::path> selected() const;
    void updateButtons();

    std::vector<HistoryEntry> entries_;
    bool running_ = false;
    TableView* table_;
    QPushButton* open_;
    QPushButton* repeat_;
    QPushButton* compare_;
};

} // namespace vrs
