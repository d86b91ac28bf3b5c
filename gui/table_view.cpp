#include "table_view.h"

#include <QHeaderView>
#include <QPainter>
#include <QStyledItemDelegate>
#include <iterator>

namespace vrs {

/// Roomy rows with a rule beneath each. A second line in a cell is a detail of the first, and is fainter.
class RuledCells : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
        QStyledItemDelegate::initStyleOption(option, index);
        if (option->displayAlignment.testFlag(Qt::AlignRight))
            option->text += numberPadding;
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        auto cell = option;
        initStyleOption(&cell, index);
        const auto* style = cell.widget->style();
        const auto lines = cell.text.split(QChar::LineSeparator);
        const auto box = style->subElementRect(QStyle::SE_ItemViewItemText, &cell, cell.widget).adjusted(3, 0, -3, 0);
        const bool hasDetail = lines.size() == 2;
        cell.text = hasDetail ? QString() : cell.text;
        style->drawControl(QStyle::CE_ItemViewItem, &cell, painter, cell.widget);
        painter->fillRect(cell.rect.adjusted(0, cell.rect.height() - 1, 0, 0), cell.palette.mid());
        for (int line = 0; hasDetail && line < 2; ++line) {
            const int height = cell.fontMetrics.height();
            const int top = box.center().y() + (lines[1].isEmpty() ? -height / 2 : (line - 1) * height);
            style->drawItemText(painter, {box.left(), top, box.width(), height}, Qt::AlignLeft, cell.palette, true,
                                cell.fontMetrics.elidedText(lines[line], Qt::ElideRight, box.width()),
                                cell.state.testFlag(QStyle::State_Selected) ? QPalette::HighlightedText
                                : line == 0                                 ? QPalette::Text
                                                                            : QPalette::PlaceholderText);
        }
    }
};

TableView::TableView(const QString& accessibleName) {
    setAccessibleName(accessibleName);
    shown_.setSortRole(RowModel<int>::sortRole);
    shown_.setFilterKeyColumn(-1);
    shown_.setFilterCaseSensitivity(Qt::CaseInsensitive);
    setModel(&shown_);
    setItemDelegate(new RuledCells(this));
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
    // A last column that is stretched takes what the others leave.
    for (int column = 0; column < shown_.columnCount(); ++column)
        if (column + 1 == shown_.columnCount() && wordWrap())
            header()->resizeSection(column, 100);
        else
            header()->resizeSection(column, std::min(std::max({sizeHintForColumn(column) + 10,
                                                               header()->sectionSizeHint(column), fitted_[column]}),
                                                     300));
    for (int column = 0; column + 1 < shown_.columnCount(); ++column)
        fitted_[column] = columnWidth(column);
}

} // namespace vrs
