#include "history_page.h"

#include "base/text.h"
#include "journal/history.h"
#include "journal/journal.h"

#include <QBoxLayout>
#include <QDateTime>
#include <QDesktopServices>
#include <QLineEdit>
#include <QMessageBox>
#include <QPushButton>
#include <QUrl>

namespace vrs {
namespace {

std::vector<std::string> historyCells(const HistoryEntry& entry) {
    const auto started = QDateTime::fromSecsSinceEpoch(entry.unixSeconds).toString("yyyy-MM-dd HH:mm");
    return {entry.unixSeconds > 0 ? started.toStdString() : "",
            entry.devices,
            entry.verdict,
            entry.preset,
            formatDuration(entry.seconds),
            entry.note};
}

} // namespace

HistoryPage::HistoryPage(Controller& controller)
    : model_(new RowModel<HistoryEntry>(
          this,
          {.headings = {say("Started"), say("Device"), say("Verdict"), say("Test"), say("Time"), say("Note")},
           .numeric = {4}},
          historyCells)),
      table_(new TableView(tr("Earlier runs"))), open_(new QPushButton(tr("O&pen"))),
      repeat_(new QPushButton(tr("&Repeat"))), note_(new QPushButton(tr("Note…"))),
      compare_(new QPushButton(tr("Compare t&wo"))), delete_(new QPushButton(tr("Delete…"))) {
    model_->toneOf = [](const HistoryEntry& entry) { return entry.tone == Tone::Bad ? Tone::Bad : Tone::Neutral; };
    model_->sortKeyOf = [](const HistoryEntry& entry, int column) {
        return column == 0 ? QVariant(qint64{entry.unixSeconds}) : column == 4 ? QVariant(entry.seconds) : QVariant();
    };
    table_->setRowModel(model_, true);
    table_->setSelectionMode(QAbstractItemView::ExtendedSelection);
    repeat_->setToolTip(tr("Runs the same test again, with the same data."));
    compare_->setToolTip(tr("Hold Ctrl to select a second run."));
    auto* search = new QLineEdit;
    search->setAccessibleName(tr("Search"));
    search->setPlaceholderText(tr("Search"));
    search->setClearButtonEnabled(true);
    auto* folder = new QPushButton(tr("Show folder"));
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(search, 1);
    for (auto* button : {open_, repeat_, note_, compare_, delete_, folder})
        buttons->addWidget(button);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(table_);
    layout->addLayout(buttons);

    connect(search, &QLineEdit::textChanged, table_, &TableView::search);
    connect(open_, &QPushButton::clicked, this, [this] { emit openRequested(selected().at(0).journal); });
    connect(repeat_, &QPushButton::clicked, this, [this] { emit repeatRequested(selected().at(0).journal); });
    connect(note_, &QPushButton::clicked, this,
            [this] { emit noteRequested(selected().at(0).journal, selected().at(0).note); });
    connect(compare_, &QPushButton::clicked, this,
            [this] { emit compareRequested(selected().at(0).journal, selected().at(1).journal); });
    connect(delete_, &QPushButton::clicked, this, [this, &controller] { askToDelete(controller); });
    connect(folder, &QPushButton::clicked, this,
            [] { QDesktopServices::openUrl(QUrl::fromLocalFile(qs(textOf(historyFolder())))); });
    connect(table_, &QTreeView::activated, open_, &QPushButton::click);
    connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this, &HistoryPage::updateButtons);
    updateButtons();
}

void HistoryPage::setEntries(std::vector<HistoryEntry> entries) {
    table_->clearSelection();
    model_->setRows(std::move(entries));
    updateButtons();
}

void HistoryPage::setRunning(bool running) {
    running_ = running;
    updateButtons();
}

std::vector<HistoryEntry> HistoryPage::selected() const {
    auto rows = table_->selectedRows();
    std::ranges::sort(rows, std::greater());
    std::vector<HistoryEntry> chosen;
    std::ranges::transform(rows, std::back_inserter(chosen), [this](std::size_t row) { return entries().at(row); });
    return chosen;
}

void HistoryPage::askToDelete(Controller& controller) {
    const auto doomed = selected();
    auto* question = new QMessageBox(QMessageBox::Question, tr("Delete results"),
                                     tr("Delete the selected results (%1) for good?").arg(doomed.size()),
                                     QMessageBox::Yes | QMessageBox::Cancel, this);
    question->setAttribute(Qt::WA_DeleteOnClose);
    connect(question->button(QMessageBox::Yes), &QPushButton::clicked, this, [&controller, doomed] {
        controller.editHistory([doomed] {
            for (const auto& entry : doomed)
                if (std::error_code error;
                    !AppendFile::isHeld(entry.journal) && !fs::remove(entry.journal, error) && error)
                    throw FileError(entry.journal, error);
        });
    });
    question->open();
}

void HistoryPage::updateButtons() {
    const auto count = table_->selectedRows().size();
    for (auto* button : {open_, repeat_, note_})
        button->setEnabled(count == 1 && !running_);
    compare_->setEnabled(count == 2);
    delete_->setEnabled(count > 0 && !running_);
}

} // namespace vrs
