#pragma once

#include "controller.h"
#include "table_view.h"

class QPushButton;

namespace vrs {

/// Earlier runs, to search, open, repeat, compare, annotate or delete.
class HistoryPage : public QWidget {
    Q_OBJECT

public:
    explicit HistoryPage(Controller& controller);

    void setEntries(std::vector<HistoryEntry> entries);
    [[nodiscard]] const std::vector<HistoryEntry>& entries() const { return model_->rows(); }
    void setRunning(bool running);

signals:
    void openRequested(const vrs::fs::path& journal);
    void repeatRequested(const vrs::fs::path& journal);
    void noteRequested(const vrs::fs::path& journal, const std::string& note);
    /// The earlier one first.
    void compareRequested(const vrs::fs::path& before, const vrs::fs::path& after);

private:
    /// Oldest first.
    [[nodiscard]] std::vector<HistoryEntry> selected() const;
    void askToDelete(Controller& controller);
    void updateButtons();

    bool running_ = false;
    RowModel<HistoryEntry>* model_;
    TableView* table_;
    QPushButton* open_;
    QPushButton* repeat_;
    QPushButton* note_;
    QPushButton* compare_;
    QPushButton* delete_;
};

} // namespace vrs
