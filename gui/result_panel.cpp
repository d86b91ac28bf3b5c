#include "result_panel.h"

#include "base/text.h"
#include "report/facts.h"
#include "report/finding_text.h"
#include "report/verdict_text.h"
#include "report/wording.h"

#include <QAccessible>
#include <QEvent>
#include <QGridLayout>
#include <QPainter>
#include <QProgressBar>

namespace vrs {
namespace {

constexpr int verdictIconSize = 44;

Tone toneOf(const RunRecord& record) {
    if (record.errorCount() > 0)
        return Tone::Bad;
    if (record.running())
        return record.stalledSeconds > 0 ? Tone::Warning : Tone::Busy;
    return verdictOf(record) == Verdict::Pass && !hasWarnings(record) ? Tone::Good : Tone::Warning;
}

// Drawn, since no font is sure to have these signs.
QPixmap iconFor(Tone tone, const QPalette& palette, qreal pixelRatio) {
    static const QHash<Tone, QList<QLine>> strokes{{Tone::Good, {{12, 23, 19, 30}, {19, 30, 32, 15}}},
                                                   {Tone::Bad, {{14, 14, 30, 30}, {30, 14, 14, 30}}},
                                                   {Tone::Warning, {{22, 11, 22, 24}, {22, 32, 22, 33}}},
                                                   {Tone::Busy, {{22, 11, 22, 23}, {22, 23, 30, 27}}},
                                                   {Tone::Neutral, {{18, 13, 28, 22}, {28, 22, 18, 31}}}};
    QPixmap icon(QSize(verdictIconSize, verdictIconSize) * pixelRatio);
    icon.setDevicePixelRatio(pixelRatio);
    icon.fill(Qt::transparent);
    QPainter painter(&icon);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(toneColour(tone, palette));
    painter.drawEllipse(0, 0, verdictIconSize, verdictIconSize);
    painter.setPen(QPen(palette.color(QPalette::Base), 4, Qt::SolidLine, Qt::RoundCap));
    painter.drawLines(strokes[tone]);
    return icon;
}

void setOrHide(QLabel* label, const QString& text) {
    label->setText(text);
    label->setVisible(!text.isEmpty());
}

void setInk(QLabel* label, const QColor& colour) {
    QPalette palette;
    palette.setColor(QPalette::WindowText, colour);
    label->setPalette(palette);
}

} // namespace

ResultPanel::ResultPanel()
    : banner_(new QWidget), icon_(new QLabel), headline_(plainLabel({}, 1.7, true)), scope_(paragraph()),
      findings_(paragraph()), notices_(paragraph()), nextStep_(paragraph()), progress_(new QProgressBar) {
    headline_->setObjectName("headline");
    scope_->setObjectName("scope");
    nextStep_->setFont(QFont(font().family(), font().pointSize(), QFont::DemiBold));
    progress_->setAccessibleName(tr("Progress"));
    progress_->setRange(0, 1000);
    progress_->setTextVisible(false);
    progress_->setFixedHeight(10);

    auto* words = new QVBoxLayout;
    words->setSpacing(4);
    for (auto* widget : std::initializer_list<QWidget*>{headline_, progress_, scope_, findings_, notices_, nextStep_})
        words->addWidget(widget);
    auto* bannerLayout = new QHBoxLayout(banner_);
    bannerLayout->setContentsMargins(16, 12, 16, 12);
    bannerLayout->setSpacing(16);
    bannerLayout->addWidget(icon_, 0, Qt::AlignTop);
    bannerLayout->addLayout(words, 1);

    auto* figures = new QGridLayout;
    figures->setContentsMargins(16, 0, 16, 0);
    figures->setVerticalSpacing(0);
    const std::array captions{tr("Memory tested"), tr("Errors"), tr("Bandwidth"), tr("Temperature")};
    for (int i = 0; i < std::ssize(captions); ++i) {
        figures->addWidget(captions_.at(i) = plainLabel(captions.at(i)), 0, i);
        figures->addWidget(figures_.at(i) = plainLabel({}, 1.3, true), 1, i);
        figures->setColumnStretch(i, 1);
    }
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(banner_);
    layout->addLayout(figures);
}

void ResultPanel::setTone(Tone tone) {
    tone_ = tone;
    icon_->setPixmap(iconFor(tone, palette(), devicePixelRatioF()));
    setInk(headline_, tone == Tone::Neutral ? palette().color(QPalette::Text) : toneColour(tone, palette()));
    for (auto* caption : captions_)
        setInk(caption, toneColour(Tone::Neutral, palette()));
    update();
}

void ResultPanel::setFigures(const RunRecord* record) {
    if (record == nullptr || record->coverage.bytesTested == 0) {
        for (auto* figure : figures_)
            figure->setText("–");
        return;
    }
    const auto core = record->running() ? record->sensors.coreCelsius : record->extremes().sensors.coreCelsius;
    figures_[0]->setText(
        tr("%1 of %2")
            .arg(qs(formatBytes(record->coverage.bytesTested)), qs(formatBytes(record->start.device.memoryBytes))));
    // A bare 0 would read as a pass.
    const bool counted = record->running() || record->errorCount() > 0 || verdictOf(*record) == Verdict::Pass;
    figures_[1]->setText(counted ? qs(formatCount(record->errorCount())) : tr("unknown"));
    figures_[2]->setText(
        qs(bandwidthText(record->running() ? recentBandwidth(*record) : sustainedBandwidth(*record), record->card)));
    figures_[3]->setText(core && !record->running() ? tr("up to %1").arg(qs(readingText(core, "°C")))
                                                    : qs(readingText(core, "°C")));
}

void ResultPanel::showMessage(Tone tone, const QString& headline, const QString& text) {
    setTone(tone);
    headline_->setText(headline);
    setOrHide(scope_, text);
    for (auto* widget : std::initializer_list<QWidget*>{progress_, findings_, notices_, nextStep_})
        widget->hide();
    setFigures(nullptr);
}

void ResultPanel::showRecord(const RunRecord& record, const QString& origin, bool brief) {
    const auto text = verdictText(record);
    setTone(toneOf(record));
    if (headline_->text() != qs(text.headline)) {
        headline_->setText(qs(text.headline));
        QAccessibleEvent announcement(headline_, QAccessible::Alert);
        QAccessible::updateAccessibility(&announcement);
    }
    progress_->setVisible(record.running() && !record.start.plan.untilStopped());
    progress_->setValue(static_cast<int>(std::clamp(record.latest.progress.value_or(0), 0.0, 1.0) * 1000));
    setOrHide(scope_,
              QStringList{origin, qs(record.running() ? progressText(record) : text.scope)}.join(' ').trimmed());

    QStringList findings;
    for (const auto& finding : findingTexts(record))
        findings << qs(joined(
            {finding.title + '.', brief ? "" : finding.evidence, brief || record.simulated() ? "" : finding.nextStep},
            " "));
    setOrHide(findings_, findings.join('\n'));
    QStringList notices;
    for (const auto& notice : record.notices)
        if (notice.warns() || !brief)
            notices << qs(noticeLine(notice));
    setOrHide(notices_, notices.join('\n'));
    setOrHide(nextStep_, brief ? QString() : qs(text.nextStep));
    setFigures(&record);
}

void ResultPanel::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(palette().color(QPalette::Mid));
    painter.setBrush(tone_ == Tone::Neutral ? palette().color(QPalette::Base) : toneWash(tone_, palette()));
    painter.drawRoundedRect(QRectF(banner_->geometry()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
}

void ResultPanel::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange)
        setTone(tone_);
    QWidget::changeEvent(event);
}

} // namespace vrs
