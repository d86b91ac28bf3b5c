#include "message_line.h"

#include <QBoxLayout>
#include <QDesktopServices>
#include <QDir>
#include <QPushButton>
#include <QUrl>

#include <QApplication>
#include <chrono>

namespace vrs {

MessageLine::MessageLine(QSettings& settings) : settings_(settings), openSaved_(new QPushButton(tr("Open it"))) {
    text_->setObjectName("message");
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->addWidget(text_, 1);
    row->addWidget(openSaved_);
    openSaved_->hide();
    fading_.setInterval(std::chrono::seconds(15));
    fading_.callOnTimeout(this, [this] { tell(Tone::Neutral, {}); });
    connect(openSaved_, &QPushButton::clicked, this,
            [this] { QDesktopServices::openUrl(QUrl::fromLocalFile(savedFile_)); });
}

void MessageLine::tell(Tone tone, const QString& text) {
    setInk(text_, tone);
    text_->setText(text);
    openSaved_->hide();
    tone == Tone::Neutral && !text.isEmpty() ? fading_.start() : fading_.stop();
    tone == Tone::Bad ? qApp->installEventFilter(this) : qApp->removeEventFilter(this);
}

bool MessageLine::eventFilter(QObject* target, QEvent* event) {
    if (event->type() == QEvent::Shortcut ||
        (event->type() == QEvent::MouseButtonPress && target->inherits("QAbstractButton")))
        tell(Tone::Neutral, {});
    return false;
}

void MessageLine::save(const QString& name, const std::vector<SavedFormat>& formats) {
    ReportSaving::ask(this, settings_, name, formats, [this](const QString& file, const QString& failure) {
        if (!failure.isEmpty())
            return tell(Tone::Bad, failure);
        tell(Tone::Neutral, tr("Saved %1").arg(QDir::toNativeSeparators(savedFile_ = file)));
        openSaved_->show();
    });
}

} // namespace vrs
