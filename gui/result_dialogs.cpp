#include "result_dialogs.h"

#include "base/text.h"
#include "journal/history.h"
#include "share_picture.h"
#include "wording/cards.h"

#include <QApplication>
#include <QBoxLayout>
#include <QBuffer>
#include <QCheckBox>
#include <QClipboard>
#include <QInputDialog>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QRegularExpression>

namespace vrs {

Records ResultDialogs::asShared(const Records& records, const QSettings& settings) {
    return settings.value("private").toBool() ? withoutIdentity(records) : records;
}

void ResultDialogs::share(const Records& records, std::size_t shown, QSettings& settings, MessageLine& messages) {
    auto* dialog = new QDialog(&messages);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setObjectName("share");
    dialog->setWindowTitle(tr("Share"));
    const auto shared = [records, &settings] { return asShared(records, settings); };
    const auto picture = [shared, shown] { return sharePicture(shared(), shown); };
    auto* preview = new QLabel;
    preview->setAccessibleName(tr("Preview"));
    const auto showPreview = [preview, picture] {
        auto small = picture().scaledToWidth(qRound(680 * preview->devicePixelRatio()), Qt::SmoothTransformation);
        small.setDevicePixelRatio(preview->devicePixelRatio());
        preview->setPixmap(QPixmap::fromImage(small));
    };
    auto* isPrivate = new QCheckBox(tr("&Leave out the serial number and computer name, in reports too"));
    isPrivate->setChecked(settings.value("private").toBool());
    QObject::connect(isPrivate, &QCheckBox::toggled, dialog, [&settings, showPreview](bool on) {
        settings.setValue("private", on);
        showPreview();
    });
    auto* buttons = new QHBoxLayout;
    const auto offer = [&](const QString& text, const std::function<void()>& action) {
        auto* button = new QPushButton(text);
        buttons->addWidget(button);
        QObject::connect(button, &QPushButton::clicked, dialog, [dialog, action] {
            dialog->accept();
            action();
        });
    };
    const auto name = ReportSaving::nameFor(records.at(shown));
    offer(tr("&Copy picture"), [&messages, picture] {
        QApplication::clipboard()->setImage(picture());
        messages.tell(Tone::Neutral, tr("The picture is on the clipboard."));
    });
    offer(tr("Save &picture…"), [&messages, picture, name] {
        messages.save(name, {{tr("PNG picture (*.png)"), "png", [picture] {
                                  QBuffer png;
                                  picture().save(&png, "PNG");
                                  return png.data().toStdString();
                              }}});
    });
    offer(tr("Copy as &text"), [&messages, shared] {
        QStringList summaries;
        if (const auto runs = shared(); runs.size() > 1 || assess(runs.front()).advisesClock())
            summaries << qs(resultTitle(runs)) + '\n';
        for (const auto& record : shared())
            summaries << qs(summaryText(record));
        QApplication::clipboard()->setText(summaries.join('\n'));
        messages.tell(Tone::Neutral, tr("The summary is on the clipboard."));
    });
    offer(tr("Save for another VRAMscope…"),
          [&messages, shared, name] { messages.save(name, {ReportSaving::formatsOf(shared).back()}); });
    auto* layout = new QVBoxLayout(dialog);
    layout->addWidget(preview);
    layout->addWidget(isPrivate);
    layout->addLayout(buttons);
    showPreview();
    dialog->open();
}

void ResultDialogs::askForNote(const fs::path& journal, const std::string& note, Controller& controller,
                               MessageLine& messages) {
    auto* dialog = new QInputDialog(&messages);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(tr("Note"));
    dialog->setLabelText(tr("A note for this result and its reports, such as what was repaired:"));
    dialog->setOption(QInputDialog::UsePlainTextEditForTextInput);
    dialog->setTextValue(qs(note));
    auto* editor = dialog->findChild<QPlainTextEdit*>();
    editor->setLineWrapMode(QPlainTextEdit::WidgetWidth);
    editor->setTabChangesFocus(true);
    QObject::connect(
        dialog, &QInputDialog::textValueSelected, &messages, [journal, &controller, &messages](const QString& typed) {
            // A note is one line in every report.
            const auto text =
                plainText(typed.trimmed().replace(QRegularExpression(R"(\s*\n\s*)"), " · ").simplified().toStdString());
            if (text.size() > maxNoteBytes) {
                messages.tell(Tone::Bad, qs(say("The note is longer than {} bytes.", maxNoteBytes)));
                return askForNote(journal, text, controller, messages);
            }
            controller.editHistory([journal, text] { setNote(journal, text); },
                                   [&controller, journal, text] { emit controller.noteChanged(journal, text); });
        });
    dialog->open();
}

void askFirst(QWidget* parent, const QString& question, const std::function<void()>& act) {
    auto* box =
        new QMessageBox(QMessageBox::NoIcon, "VRAMscope", question, QMessageBox::Yes | QMessageBox::Cancel, parent);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setDefaultButton(QMessageBox::Cancel);
    QObject::connect(box->button(QMessageBox::Yes), &QPushButton::clicked, parent, act, Qt::QueuedConnection);
    box->open();
}

} // namespace vrs
