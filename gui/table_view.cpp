#include "table_view.h"

#include <QHeaderView>
#include <QStyledItemDelegate>
#include <iterator>

namespace vrs {

class PaddedCells : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
        QStyledItemDelegate::initStyleOption(option, index);
        if (option->displayAlignment.testFlag(Qt::AlignRight))
            option->text += numberPadding;
    }
};

TableView::TableView(const QString& accessibleName) {
    setAccessibleName(accessibleName);
    shown_.setSortRole(RowModel<int>::sortRole);
    shown_.setFilterKeyColumn(-1);
    shown_.setFilterCaseSensitivity(Qt::CaseInsensitive);
    setModel(&shown_);
    setItemDelegate(new PaddedCells(this));
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setFrameShape(NoFrame);
    setAllColumnsShowFocus(true);
    setEditTriggers(NoEditTriggers);
    header()->setResizeContentsPrecision(100);
    connect(&shown_, &QAbstractItemModel::dataChanged, this, &TableView::fitColumns);
    connect(&shown_, &QAbstractItemModel::rowsInserted, this, &TableView::fitColumns);
    connect(&shown_, &QAbstractItemModel::modelReset, this, &TableView::fitColumns);
}

void TableView::setRowModel(QAbstractItemModel* rows, bool sortable) {
    shown_.setSourceModel(rows);
    // A last column of numbers would be stretched far from its neighbours.
    header()->setStretchLastSection(
        (rows->headerData(rows->columnCount() - 1, Qt::Horizontal, Qt::TextAlignmentRole).toInt() & Qt::AlignRight) ==
        0);
    sortByColumn(-1, Qt::AscendingOrder);
    setSortingEnabled(sortable);
}

void TableView::showTable(const Table& table) {
    using Row = std::pair<std::vector<std::string>, Tone>;
    if (plainRows_ == nullptr) {
        plainRows_ = new RowModel<Row>(this, table, &Row::first);
        plainRows_->toneOf = &Row::second;
        setRowModel(plainRows_);
    }
    std::vector<Row> rows;
    std::ranges::transform(table.rows, table.tones, std::back_inserter(rows),
                           [](const auto& cells, Tone tone) { return Row(cells, tone); });
    plainRows_->setRows(std::move(rows));
}

std::vector<std::size_t> TableView::selectedRows() const {
    std::vector<std::size_t> rows;
    for (const auto& index : selectionModel()->selectedRows())
        rows.push_back(shown_.mapToSource(index).row());
    return rows;
}

void TableView::fitColumns() {
    for (int column = 0; column < shown_.columnCount(); ++column)
        header()->resizeSection(column, std::min(std::max({sizeHintForColumn(column) + 10,
                                                           header()->sectionSizeHint(column), fitted_[column]}),
                                                 300));
    for (int column = 0; column + 1 < shown_.columnCount(); ++column)
        fitted_[column] = columnWidth(column);
}

} // namespace vrs
