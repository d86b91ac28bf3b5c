#include "table_view.h"

#include "theme.h"

#include <QHeaderView>
#include <QSortFilterProxyModel>

namespace vrs {
namespace {

// Hex cells all have one width, and decimal ones have no leading zeros, so the shorter number is the smaller.
class NumberSorting : public QSortFilterProxyModel {
public:
    using QSortFilterProxyModel::QSortFilterProxyModel;

protected:
    [[nodiscard]] bool lessThan(const QModelIndex& left, const QModelIndex& right) const override {
        const auto a = left.data().toString();
        const auto b = right.data().toString();
        const bool numbers = !a.isEmpty() && !b.isEmpty() && a[0].isDigit() && b[0].isDigit();
        return numbers && a.size() != b.size() ? a.size() < b.size() : a < b;
    }
};

} // namespace

TableView::TableView(const QString& accessibleName) {
    setAccessibleName(accessibleName);
    setModel(&cells_);
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setAlternatingRowColors(true);
    setAllColumnsShowFocus(true);
    setEditTriggers(NoEditTriggers);
}

void TableView::makeSortable() {
    auto* sorted = new NumberSorting(this);
    sorted->setSourceModel(&cells_);
    setModel(sorted);
    sortByColumn(-1, Qt::AscendingOrder);
    setSortingEnabled(true);
}

void TableView::setTable(const Table& table) {
    const auto columns = static_cast<int>(table.headings.size());
    cells_.setColumnCount(columns);
    cells_.setRowCount(static_cast<int>(table.rows.size()));
    for (int column = 0; column < columns; ++column) {
        bool changed = cells_.headerData(column, Qt::Horizontal) != qs(table.headings[column]);
        if (changed)
            cells_.setHeaderData(column, Qt::Horizontal, qs(table.headings[column]));
        for (int row = 0; row < cells_.rowCount(); ++row) {
            const auto text = qs(table.rows[row][column]);
            if (cells_.index(row, column).data() != text)
                changed = cells_.setData(cells_.index(row, column), text);
        }
        // Columns only grow, so that the table stands still during a run.
        if (const int wanted =
                changed ? std::max(sizeHintForColumn(column) + 20, header()->sectionSizeHint(column)) : 0;
            wanted > columnWidth(column))
            setColumnWidth(column, std::min(wanted, 420));
    }
}

} // namespace vrs
