#include "history_page.h"

#include "base/text.h"
#include "comparison_sheet.h"
#include "drawing.h"
#include "journal/history.h"
#include "result_dialogs.h"

#include <QBoxLayout>
#include <QDateTime>
#include <QDesktopServices>
#include <QFileDialog>
#include <QLineEdit>
#include <QPushButton>
#include <QUrl>
#include <iterator>

namespace vrs {
namespace {

std::vector<std::string> historyCells(const HistoryEntry& entry) {
    const auto started = QDateTime::fromSecsSinceEpoch(entry.unixSeconds).toString("yyyy-MM-dd HH:mm");
    return {(entry.unixSeconds > 0 ? started.toStdString() : "") + '\n' +
                joined({entry.preset, formatDuration(entry.seconds)}, ", "),
            entry.devices + '\n' + entry.serial, entry.verdict + '\n' + entry.finding, entry.note};
}

} // namespace

HistoryPage::HistoryPage(const Services& lent)
    : messages(new MessageLine(lent.settings)), services_(lent),
      model_(new RowModel<HistoryEntry>(
          this, {.headings = {say("Started"), say("Device"), say("Verdict"), say("Note")}, .status = 2}, historyCells)),
      table_(new TableView(tr("Earlier runs"))), open_(new QPushButton(tr("O&pen"))),
      repeat_(new QPushButton(tr("&Repeat"))), note_(new QPushButton(tr("Note…"))),
      compare_(new QPushButton(tr("Compare t&wo"))), delete_(new QPushButton(tr("Delete…"))) {
    model_->toneOf = [](const HistoryEntry& entry) { return entry.tone; };
    model_->sortKeyOf = [](const HistoryEntry& entry, int column) {
        return column == 0 ? QVariant(qint64{entry.unixSeconds}) : QVariant();
    };
    table_->setRowModel(model_, true);
    table_->setWordWrap(true);
    table_->setSelectionMode(QAbstractItemView::ExtendedSelection);
    repeat_->setToolTip(tr("Runs the same test again, with the same data."));
    compare_->setToolTip(tr("Hold Ctrl to select a second run."));
    auto* search = new QLineEdit;
    search->setAccessibleName(tr("Search"));
    search->setPlaceholderText(tr("Search"));
    search->setClearButtonEnabled(true);
    auto* folder = new QPushButton(tr("Show folder"));
    auto* file = new QPushButton(tr("Open a &file…"));
    auto* top = new QHBoxLayout;
    top->addWidget(search, 1);
    top->addWidget(file);
    top->addWidget(folder);
    auto* sheet = new Card;
    (new QVBoxLayout(sheet))->addWidget(table_);
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(messages, 1);
    for (auto* button : {open_, repeat_, note_, compare_, delete_})
        buttons->addWidget(button);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(18, 10, 18, 10);
    layout->setSpacing(10);
    layout->addLayout(top);
    layout->addWidget(sheet, 1);
    layout->addLayout(buttons);

    connect(search, &QLineEdit::textChanged, table_, &TableView::search);
    connect(open_, &QPushButton::clicked, this, [this] { emit openRequested(selected().at(0).journal); });
    connect(repeat_, &QPushButton::clicked, this, [this] { emit repeatRequested(selected().at(0).journal); });
    connect(note_, &QPushButton::clicked, this, [this] {
        ResultDialogs::askForNote(selected().at(0).journal, selected().at(0).note, services_.controller, *messages);
    });
    connect(compare_, &QPushButton::clicked, this, &HistoryPage::compareSelected);
    connect(file, &QPushButton::clicked, this, &HistoryPage::askForFile);
    connect(&services_.controller, &Controller::historyListed, this, &HistoryPage::setEntries);
    connect(&services_.controller, &Controller::recordsChanged, this, &HistoryPage::updateButtons);
    connect(delete_, &QPushButton::clicked, this, &HistoryPage::askToDelete);
    connect(folder, &QPushButton::clicked, this,
            [] { QDesktopServices::openUrl(QUrl::fromLocalFile(qs(textOf(historyFolder())))); });
    connect(table_, &QTreeView::activated, open_, &QPushButton::click);
    connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this, &HistoryPage::updateButtons);
    updateButtons();
}

// The console program may have made runs meanwhile.
void HistoryPage::showEvent(QShowEvent* /*event*/) {
    services_.controller.refreshHistory();
}

void HistoryPage::setEntries(const std::vector<HistoryEntry>& entries) {
    if (!std::ranges::equal(entries, model_->rows(), {}, &HistoryEntry::journal, &HistoryEntry::journal))
        table_->clearSelection();
    model_->setRows(entries);
    updateButtons();
}

void HistoryPage::askForFile() {
    auto* dialog = new QFileDialog(window(), tr("Open a saved result"), ReportSaving::folder(services_.settings),
                                   tr("Saved results (*.jsonl);;All files (*)"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFile);
    connect(dialog, &QFileDialog::fileSelected, this,
            [this](const QString& path) { emit openRequested(pathOf(path.toStdString())); });
    dialog->open();
}

void HistoryPage::compareSelected() {
    services_.controller.read(selected().at(0).journal,
                              [this, later = selected().at(1).journal](const Records& before) {
                                  services_.controller.read(later, [this, before](const Records& after) {
                                      ComparisonSheet::present(before, after, services_.settings, *messages);
                                  });
                              });
}

std::vector<HistoryEntry> HistoryPage::selected() const {
    auto rows = table_->selectedRows();
    std::ranges::sort(rows, std::greater());
    std::vector<HistoryEntry> chosen;
    std::ranges::transform(rows, std::back_inserter(chosen),
                           [this](std::size_t row) { return model_->rows().at(row); });
    return chosen;
}

void HistoryPage::askToDelete() {
    const auto doomed = selected();
    const auto question =
        sayFor(doomed.size(), "Delete {} result for good?", "Delete {} results for good?", doomed.size());
    askFirst(this, qs(question), [this, doomed] {
        services_.controller.editHistory([doomed] {
            for (const auto& entry : doomed)
                if (std::error_code error;
                    !AppendFile::isHeld(entry.journal) && !fs::remove(entry.journal, error) && error)
                    throw FileError(entry.journal, error);
        });
    });
}

void HistoryPage::updateButtons() {
    const bool running = services_.controller.running();
    const auto count = table_->selectedRows().size();
    for (auto* button : {open_, repeat_, note_})
        button->setEnabled(count == 1 && !running);
    compare_->setEnabled(count == 2);
    delete_->setEnabled(count > 0 && !running);
}

} // namespace vrs
