#pragma once

#include "message_line.h"
#include "services.h"
#include "table_view.h"

class QPushButton;

namespace vrs {

/// Earlier runs, to search, open, repeat, compare, annotate or delete.
class HistoryPage : public QWidget {
    Q_OBJECT

public:
    explicit HistoryPage(const Services& lent);

    void askForFile();

    MessageLine* const messages;

signals:
    void openRequested(const vrs::fs::path& journal);
    void repeatRequested(const vrs::fs::path& journal);

protected:
    void showEvent(QShowEvent* event) override;

private:
    /// Oldest first.
    [[nodiscard]] std::vector<HistoryEntry> selected() const;
    void askToDelete();
    void compareSelected();
    void setEntries(const std::vector<HistoryEntry>& entries);
    void updateButtons();

    Services services_;
    RowModel<HistoryEntry>* model_;
    TableView* table_;
    QPushButton* open_;
    QPushButton* repeat_;
    QPushButton* note_;
    QPushButton* compare_;
    QPushButton* delete_;
};

} // namespace vrs
