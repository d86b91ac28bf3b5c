#pragma once

#include "report/facts.h"

#include <QStandardItemModel>
#include <QTreeView>

namespace vrs {

/// Shows a Table as plain text. An update keeps the selection, the scroll position and the sort order.
class TableView : public QTreeView {
    Q_OBJECT
public:
    explicit TableView(const QString& accessibleName);

    void setTable(const Table& table);
    /// Lets the user sort by any column; numbers within the text sort as numbers.
    void makeSortable();
    /// The cells as they were set, whatever the sort order.
    QStandardItemModel& cells() { return cells_; }

private:
    QStandardItemModel cells_;
};

} // namespace vrs
