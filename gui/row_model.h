#pragma once

#include "drawing.h"

#include <QAbstractTableModel>
#include <QApplication>
#include <algorithm>
#include <functional>
#include <iterator>

namespace vrs {

/// Keeps a number, or its heading, at the right of its column apart from the text at the left of the next.
inline constexpr const char* numberPadding = "    ";

/// A table whose rows are values of one type. Views sort by `sortRole`, and ask for a row's value and not its text.
template <typename Row>
class RowModel : public QAbstractTableModel {
public:
    static constexpr int sortRole = Qt::UserRole;

    /// `columns` gives the headings, and says which hold numbers.
    RowModel(QObject* parent, Table columns, std::function<std::vector<std::string>(const Row&)> cellsOf)
        : QAbstractTableModel(parent), columns_(std::move(columns)), cellsOf_(std::move(cellsOf)) {}

    std::function<Tone(const Row&)> toneOf = [](const Row&) { return Tone::Neutral; };
    /// A column for which this gives nothing sorts by its text.
    std::function<QVariant(const Row&, int column)> sortKeyOf = [](const Row&, int) { return QVariant(); };

    /// Keeps the selection and the scroll position, unless rows go away.
    void setRows(std::vector<Row> rows) {
        const int before = rowCount({});
        const auto after = static_cast<int>(rows.size());
        if (after < before)
            beginResetModel();
        else if (after > before)
            beginInsertRows({}, before, after - 1);
        rows_ = std::move(rows);
        cells_.clear();
        std::ranges::transform(rows_, std::back_inserter(cells_), cellsOf_);
        if (after < before)
            return endResetModel();
        if (after > before)
            endInsertRows();
        if (before > 0)
            emit dataChanged(index(0, 0), index(before - 1, columnCount({}) - 1));
    }

    [[nodiscard]] const std::vector<Row>& rows() const { return rows_; }
    [[nodiscard]] int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(rows_.size());
    }
    [[nodiscard]] int columnCount(const QModelIndex& /*parent*/) const override {
        return static_cast<int>(columns_.headings.size());
    }

    [[nodiscard]] QVariant headerData(int section, Qt::Orientation /*orientation*/, int role) const override {
        if (role == Qt::DisplayRole)
            return qs(columns_.headings.at(section) + (columns_.numeric.contains(section) ? numberPadding : ""));
        return role == Qt::TextAlignmentRole ? alignmentOf(section) : QVariant();
    }

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override {
        const auto& row = rows_.at(index.row());
        if (const auto key = role == sortRole ? sortKeyOf(row, index.column()) : QVariant(); key.isValid())
            return key;
        if (role == Qt::DisplayRole || role == sortRole)
            return qs(cells_.at(index.row()).at(index.column()));
        // A long text may be cut short in its cell. Tooltips take markup.
        if (const auto& text = cells_.at(index.row()).at(index.column()); role == Qt::ToolTipRole && text.size() > 30)
            return "<p style='white-space: pre-wrap'>" + qs(text).toHtmlEscaped();
        const auto tone = toneOf(row);
        const bool isStatus = columns_.status.value_or(index.column()) == static_cast<std::size_t>(index.column());
        // A row that is well needs no more colour than its status has.
        if (role == Qt::BackgroundRole && (tone == Tone::Bad || (tone != Tone::Neutral && !columns_.status)))
            return toneWash(tone, QApplication::palette());
        if (role == Qt::ForegroundRole && tone != Tone::Neutral && isStatus)
            return toneColour(tone, QApplication::palette());
        if (role == Qt::DecorationRole && tone != Tone::Neutral && isStatus && columns_.status)
            return toneIcon(tone);
        return role == Qt::TextAlignmentRole ? alignmentOf(index.column()) : QVariant();
    }

private:
    [[nodiscard]] QVariant alignmentOf(int column) const {
        return (Qt::AlignVCenter | (columns_.numeric.contains(column) ? Qt::AlignRight : Qt::AlignLeft)).toInt();
    }

    Table columns_;
    std::function<std::vector<std::string>(const Row&)> cellsOf_;
    std::vector<Row> rows_;
    std::vector<std::vector<std::string>> cells_;
};

} // namespace vrs
