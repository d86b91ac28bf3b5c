// What can be done with a result: sharing, saving, a note, and a comparison.
#include "main_window.h"

#include "base/text.h"
#include "journal/history.h"
#include "share_picture.h"

#include <QApplication>
#include <QBoxLayout>
#include <QBuffer>
#include <QClipboard>
#include <QDialogButtonBox>
#include <QDir>
#include <QInputDialog>
#include <QMenu>
#include <QPushButton>

namespace vrs {

Records MainWindow::sharedRecords() const {
    return private_->isChecked() ? withoutIdentity(records_) : records_;
}

QMenu* MainWindow::buildShareMenu() {
    const auto picture = [this] { return sharePicture(sharedRecords().at(runTabs_->currentIndex())); };
    auto* menu = new QMenu(this);
    menu->addAction(tr("Copy picture"), this, [this, picture] {
        QApplication::clipboard()->setImage(picture());
        tell(Tone::Neutral, tr("The picture is on the clipboard."));
    });
    menu->addAction(tr("Save picture…"), this, [this, picture] {
        save(ReportSaving::nameFor(records_.at(runTabs_->currentIndex())),
             {{tr("PNG picture (*.png)"), "png", [picture] {
                   QBuffer png;
                   picture().save(&png, "PNG");
                   return png.data().toStdString();
               }}});
    });
    menu->addAction(tr("Copy as text"), this, [this] {
        QStringList summaries;
        for (const auto& record : sharedRecords())
            summaries << qs(summaryText(record));
        QApplication::clipboard()->setText(summaries.join('\n'));
        tell(Tone::Neutral, tr("The summary is on the clipboard."));
    });
    menu->addSeparator();
    private_ = menu->addAction(tr("Leave out the serial number and computer name, in reports too"));
    private_->setCheckable(true);
    private_->setChecked(settings_.value("private").toBool());
    connect(private_, &QAction::toggled, this, [this](bool on) { settings_.setValue("private", on); });
    return menu;
}

void MainWindow::save(const QString& name, const std::vector<SavedFormat>& formats) {
    ReportSaving::ask(this, settings_, name, formats, [this](const QString& file, const QString& failure) {
        if (!failure.isEmpty())
            return tell(Tone::Bad, failure);
        tell(Tone::Neutral, tr("Saved %1").arg(QDir::toNativeSeparators(savedFile_ = file)));
        openSaved_->show();
    });
}

void MainWindow::askForNote(const fs::path& journal, const std::string& note) {
    auto* dialog = new QInputDialog(this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(tr("Note"));
    dialog->setLabelText(tr("A note for this result and its reports, such as what was repaired:"));
    dialog->setTextValue(qs(note));
    connect(dialog, &QInputDialog::textValueSelected, this, [this, journal](const QString& typed) {
        const auto text = plainText(typed.toStdString());
        if (text.size() > maxNoteBytes) {
            tell(Tone::Bad, tr("The note is longer than %1 bytes.").arg(maxNoteBytes));
            return askForNote(journal, text);
        }
        controller_.editHistory([journal, text] { setNote(journal, text); });
        for (auto& record : records_)
            if (journal == journal_)
                record.start.plan.note = text;
    });
    dialog->open();
}

void MainWindow::compare(const RunRecord& before, const RunRecord& after) {
    const auto comparison = compareRuns(before, after, private_->isChecked());
    auto* dialog = new QDialog(this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(tr("Before and after"));
    auto* summary = plainLabel(qs(comparison.summary), 1.2, true);
    summary->setWordWrap(true);
    auto* warning = paragraph(qs(comparison.warning));
    setInk(warning, Tone::Warning);
    auto* table = new TableView(dialog->windowTitle());
    table->showTable(comparison.table);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    connect(buttons->addButton(tr("Save this sheet…"), QDialogButtonBox::ActionRole), &QPushButton::clicked, this,
            [this, comparison, name = ReportSaving::nameFor(after)] {
                save(name + "-comparison",
                     {{tr("HTML report (*.html)"), "html", [comparison] { return comparisonHtml(comparison); }}});
            });
    connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    auto* layout = new QVBoxLayout(dialog);
    for (auto* part : std::initializer_list<QWidget*>{summary, warning, table, buttons})
        layout->addWidget(part);
    dialog->resize(1000, 600);
    dialog->show();
}

} // namespace vrs
