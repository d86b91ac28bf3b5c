#include "history_tab.h"

#include "base/text.h"
#include "journal/history.h"
#include "report/reports.h"
#include "theme.h"

#include <QDesktopServices>
#include <QDialog>
#include <QDialogButtonBox>
#include <QPushButton>
#include <QUrl>
#include <QVBoxLayout>

namespace vrs {

HistoryTab::HistoryTab()
    : table_(new TableView(tr("Earlier runs"))), open_(new QPushButton(tr("O&pen"))),
      repeat_(new QPushButton(tr("&Repeat with the same seed"))), compare_(new QPushButton(tr("Compare t&wo"))) {
    table_->setSelectionMode(QAbstractItemView::ExtendedSelection);
    open_->setToolTip(tr("Shows the run again; Save report then exports it."));
    compare_->setToolTip(tr("Hold Ctrl to select a second run."));
    auto* folder = new QPushButton(tr("Show folder"));
    auto* buttons = new QHBoxLayout;
    for (auto* button : {open_, repeat_, compare_, folder})
        buttons->addWidget(button);
    buttons->addWidget(paragraph(tr("The newest %1 runs are listed. None is ever deleted.").arg(listedJournals)), 1);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(table_);
    layout->addLayout(buttons);

    connect(open_, &QPushButton::clicked, this, [this] { emit openRequested(selected().at(0)); });
    connect(repeat_, &QPushButton::clicked, this, [this] { emit repeatRequested(selected().at(0)); });
    connect(compare_, &QPushButton::clicked, this, [this] { emit compareRequested(selected()); });
    connect(folder, &QPushButton::clicked, this,
            [] { QDesktopServices::openUrl(QUrl::fromLocalFile(qs(textOf(historyFolder())))); });
    connect(table_, &QTreeView::activated, open_, &QPushButton::click);
    connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this, &HistoryTab::updateButtons);
    setEntries({});
}

void HistoryTab::setEntries(std::vector<HistoryEntry> entries) {
    table_->clearSelection();
    entries_ = std::move(entries);
    Table table{{say("Started"), say("Device"), say("Verdict"), say("Preset"), say("Duration"), say("Note")}};
    for (const auto& entry : entries_)
        table.rows.push_back(entry.cells);
    table_->setTable(table);
    updateButtons();
}

void HistoryTab::setRunning(bool running) {
    running_ = running;
    updateButtons();
}

std::vector<fs::path> HistoryTab::selected() const {
    std::vector<fs::path> journals;
    for (const auto& index : table_->selectionModel()->selectedRows())
        journals.push_back(entries_.at(index.row()).journal);
    std::ranges::sort(journals);
    return journals;
}

void HistoryTab::updateButtons() {
    const auto count = selected().size();
    open_->setEnabled(count == 1 && !running_);
    repeat_->setEnabled(count == 1 && !running_);
    compare_->setEnabled(count == 2);
}

void HistoryTab::showComparison(const Records& records) {
    auto* dialog = new QDialog(this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(tr("Runs side by side"));
    auto* table = new TableView(dialog->windowTitle());
    table->setTable(comparisonTable(records));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    auto* layout = new QVBoxLayout(dialog);
    layout->addWidget(table);
    layout->addWidget(buttons);
    dialog->resize(1000, 600);
    dialog->show();
}

} // namespace vrs
