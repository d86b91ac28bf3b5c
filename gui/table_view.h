#pragma once

#include "row_model.h"

#include <QSortFilterProxyModel>
#include <QTreeView>
#include <map>

namespace vrs {

/// Shows a RowModel as plain text. Its columns grow to fit and never shrink, so that it stands still during a run.
class TableView : public QTreeView {
    Q_OBJECT

public:
    explicit TableView(const QString& accessibleName);

    void setRowModel(QAbstractItemModel* rows, bool sortable = false);
    /// For a table that is only read. Its headings must stay the same.
    void showTable(const Table& table);
    /// Hides the rows that do not contain the text.
    void search(const QString& text) { shown_.setFilterFixedString(text); }
    /// Their numbers in the RowModel, whatever the sort order.
    [[nodiscard]] std::vector<std::size_t> selectedRows() const;

private:
    void fitColumns();

    QSortFilterProxyModel shown_;
    std::map<int, int> fitted_;
    RowModel<std::pair<std::vector<std::string>, Tone>>* plainRows_ = nullptr;
};

} // namespace vrs
