#include "result_panel.h"

#include "base/text.h"

#include <QAccessible>
#include <QBoxLayout>
#include <QPainter>
#include <QTextDocument>

namespace vrs {

ResultPanel::ResultPanel()
    : headline_(plainLabel({}, 1.8, true)), action_(plainLabel({}, 1.05, true)), reason_(paragraph()),
      labelRow_(new QWidget), buttons_(new QVBoxLayout) {
    headline_->setObjectName("headline");
    action_->setObjectName("action");
    reason_->setObjectName("reason");
    labelRow_->setFixedHeight(fontMetrics().height() + 9);
    auto* words = new QVBoxLayout;
    words->setSpacing(3);
    words->addStretch();
    for (auto* label : {headline_, action_, reason_}) {
        label->setWordWrap(true);
        words->addWidget(label);
    }
    words->addWidget(labelRow_);
    words->addStretch();
    buttons_->setAlignment(Qt::AlignVCenter);
    buttons_->setSpacing(6);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(112, 8, 18, 8);
    row->setSpacing(16);
    row->addLayout(words, 1);
    row->addLayout(buttons_);
    row->addStrut(88);
}

void ResultPanel::addButton(QWidget* button) {
    buttons_->addWidget(button);
}

void ResultPanel::showMessage(Tone tone, const QString& headline, const QString& action, const QString& reason) {
    labels_.clear();
    setWords(tone, headline, action, reason);
}

void ResultPanel::setWords(Tone tone, const QString& headline, const QString& action, const QString& reason) {
    tone_ = tone;
    progress_.reset();
    labelRow_->setVisible(!labels_.empty());
    setInk(headline_, tone);
    update();
    if (headline_->text() != headline) {
        headline_->setText(headline);
        QAccessibleEvent announcement(headline_, QAccessible::Alert);
        QAccessible::updateAccessibility(&announcement);
    }
    for (const auto& [label, text] : {std::pair(action_, action), {reason_, reason}}) {
        label->setText(text);
        label->setVisible(!text.isEmpty());
    }
}

void ResultPanel::showRecord(const RunRecord& record, const VerdictText& text, const QString& origin) {
    labels_ = coverageLabels(record);
    constexpr int mostShownOfNote = 500;
    const auto note = fontMetrics().elidedText(qs(record.start.plan.note), Qt::ElideRight, mostShownOfNote);
    labelRow_->setAccessibleName(qs(joined(labels_, ", ")));
    setWords(text.tone, qs(text.answer), qs(text.action),
             QStringList{qs(text.reason), origin, note.isEmpty() ? note : qs(say("Note: {}", note.toStdString()))}
                 .join(' ')
                 .simplified());
    reason_->setToolTip(note == qs(record.start.plan.note)
                            ? QString()
                            : Qt::convertFromPlainText(qs(record.start.plan.note), Qt::WhiteSpaceNormal));
    if (record.running() && record.focus.empty())
        progress_ = record.latest.progress;
}

void ResultPanel::paintEvent(QPaintEvent* event) {
    Card::paintEvent(event);
    QPainter painter(this);
    drawDial(painter, QRectF(22, height() / 2.0 - 35, 70, 70), tone_, palette(), progress_);
    drawLabels(painter, labelRow_->geometry().adjusted(0, 3, 0, 0), labels_, palette());
}

} // namespace vrs
