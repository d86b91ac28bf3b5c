#include "result_panel.h"

#include "base/text.h"
#include "report/facts.h"
#include "report/verdict_text.h"

#include <QAccessible>
#include <QBoxLayout>
#include <QGridLayout>
#include <QPainter>
#include <QPushButton>
#include <QTextDocument>
#include <algorithm>

namespace vrs {

ResultPanel::ResultPanel()
    : banner_(new QWidget), headline_(plainLabel({}, 1.7, true)), action_(plainLabel({}, 1, true)),
      reason_(paragraph()), evidence_(new QPushButton(tr("&Evidence"))), figureRow_(new QWidget), parts_(plainLabel()) {
    headline_->setObjectName("headline");
    action_->setObjectName("action");
    reason_->setObjectName("reason");
    parts_->setObjectName("parts");
    action_->setWordWrap(true);
    auto* words = new QVBoxLayout;
    words->setSpacing(3);
    for (auto* label : {headline_, action_, reason_}) {
        label->setAlignment(Qt::AlignTop);
        words->addWidget(label, label == reason_ ? 1 : 0);
    }
    headline_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    reason_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    auto* side = new QVBoxLayout;
    side->setSpacing(4);
    side->addWidget(parts_, 1, Qt::AlignTop);
    side->addWidget(evidence_);
    auto* bannerLayout = new QHBoxLayout(banner_);
    bannerLayout->setContentsMargins(76, 10, 12, 8);
    bannerLayout->setSpacing(16);
    bannerLayout->addLayout(words, 1);
    bannerLayout->addLayout(side);
    // Four lines, under the headline on the left and over the button on the right.
    banner_->setFixedHeight(std::max(headline_->fontMetrics().height(), evidence_->sizeHint().height()) +
                            4 * fontMetrics().lineSpacing() + 28);

    auto* figures = new QGridLayout(figureRow_);
    figures->setContentsMargins(8, 0, 8, 0);
    figures->setVerticalSpacing(0);
    for (int i = 0; i < std::ssize(figures_); ++i) {
        figures->addWidget(captions_.at(i) = plainLabel(), 0, i);
        captions_.at(i)->setForegroundRole(QPalette::PlaceholderText);
        figures->addWidget(figures_.at(i) = plainLabel({}, 1.3, true), 1, i);
        // Changing text must not move its neighbours.
        for (auto* label : {captions_.at(i), figures_.at(i)})
            label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        figures->setColumnStretch(i, std::array{5, 4, 6, 4, 4}.at(i));
    }
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(banner_);
    layout->addWidget(figureRow_);
    connect(evidence_, &QPushButton::clicked, this, &ResultPanel::evidenceRequested);
}

void ResultPanel::showMessage(Tone tone, const QString& headline, const QString& action, const QString& reason) {
    setWords(tone, headline, action, reason);
    showFigures(false);
}

void ResultPanel::setWords(Tone tone, const QString& headline, const QString& action, const QString& reason) {
    tone_ = tone;
    setInk(headline_, tone);
    update();
    if (headline_->text() != headline) {
        headline_->setText(headline);
        QAccessibleEvent announcement(headline_, QAccessible::Alert);
        QAccessible::updateAccessibility(&announcement);
    }
    action_->setText(action);
    action_->setVisible(!action.isEmpty());
    reason_->setText(reason);
    reason_->setToolTip(Qt::convertFromPlainText(reason, Qt::WhiteSpaceNormal));
}

void ResultPanel::showFigures(bool shown) {
    for (auto* widget : std::initializer_list<QWidget*>{figureRow_, evidence_, parts_})
        widget->setVisible(shown);
}

void ResultPanel::showRecord(const RunRecord& record, const QString& origin) {
    const auto text = verdictText(record);
    showFigures(true);
    setWords(toneOf(record), qs(text.answer), qs(text.action),
             QStringList{origin, qs(text.reason)}.join(' ').trimmed());
    const auto figures = keyFigures(record);
    for (std::size_t i = 0; i < figures_.size(); ++i) {
        captions_.at(i)->setText(qs(figures.at(i).label));
        figures_.at(i)->setText(record.coverage.bytesTested > 0 ? qs(figures.at(i).value) : "–");
    }
    QStringList parts;
    for (const auto& part : partFacts(record))
        parts << tr("%1: %2").arg(qs(part.label), qs(part.value));
    parts_->setText(record.running() ? QString() : parts.join('\n'));
}

void ResultPanel::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(palette().color(QPalette::Mid));
    painter.setBrush(tone_ == Tone::Neutral ? palette().color(QPalette::Base) : toneWash(tone_, palette()));
    painter.drawRoundedRect(QRectF(banner_->geometry()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
    drawToneIcon(painter, QRectF(banner_->pos() + QPoint(16, 14), QSize(44, 44)), tone_, palette());
}

} // namespace vrs
