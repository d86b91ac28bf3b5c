#include "focus_view.h"

#include "base/text.h"
#include "theme.h"
#include "wording/facts.h"

#include <QApplication>
#include <QBoxLayout>
#include <QCheckBox>
#include <QGridLayout>
#include <QKeyEvent>
#include <QPushButton>
#include <QShortcut>
#include <QSpinBox>
#include <cmath>
#include <utility>

namespace vrs {

FocusView::FocusView()
    : rate_(plainLabel({}, 3, true)), celsius_(plainLabel({}, 1.3)), live_(new QWidget), chip_(new QSpinBox),
      mark_(new QPushButton(tr("Mark chip"))), sound_(new QCheckBox(tr("&Beep when errors start or stop"))),
      chart_(new ChartView(tr("Errors per second"), false)) {
    constexpr int mostChips = 64;
    rate_->setObjectName("rate");
    // The plot must not jump as the figure changes its width.
    rate_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    chip_->setRange(1, mostChips);
    chip_->setAccessibleName(tr("Number of the chip"));
    auto* controls = new QGridLayout;
    controls->setSpacing(6);
    controls->addWidget(
        paragraph(tr("Press the space bar, then cool or press that chip for ten seconds. Go on to the next.")), 0, 0, 1,
        3);
    controls->addWidget(mark_, 1, 0);
    controls->addWidget(chip_, 1, 1);
    controls->addWidget(sound_, 2, 0, 1, 3);
    controls->setColumnStretch(2, 1);
    auto* figures = new QVBoxLayout(live_);
    figures->setContentsMargins(16, 8, 0, 8);
    figures->setSpacing(2);
    figures->addStretch();
    figures->addWidget(rate_);
    figures->addWidget(celsius_);
    figures->addStretch();
    figures->addLayout(controls);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(live_, 1);
    layout->addWidget(chart_, 2);
    connect(mark_, &QPushButton::clicked, this, [this] { mark(chip_->value()); });
    auto* space = new QShortcut(Qt::Key_Space, live_, mark_, &QPushButton::click);
    space->setAutoRepeat(false);
    chip_->installEventFilter(this);
    for (int chip = 1; chip <= 9; ++chip)
        connect(new QShortcut(Qt::Key_0 + chip, live_), &QShortcut::activated, this, [this, chip] { mark(chip); });
}

// The box would keep the space bar for itself.
bool FocusView::eventFilter(QObject* /*box*/, QEvent* event) {
    return event->type() == QEvent::ShortcutOverride && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Space;
}

void FocusView::mark(int chip) {
    if (!chip_->isEnabled())
        return;
    emit marked(tr("chip %1").arg(chip).toStdString());
    chip_->setValue(chip + 1);
}

void FocusView::showRecord(const RunRecord& record) {
    const double rate = std::ceil(recentErrorsPerSecond(record));
    rate_->setText(rate >= 1e7 ? tr("%L1 M").arg(rate / 1e6, 0, 'f', 0)
                               : qs(formatCount(static_cast<std::uint64_t>(rate))));
    if (record.focus.empty())
        rate_->setText("–");
    const auto celsius = record.sensors.memoryCelsius ? record.sensors.memoryCelsius : record.sensors.coreCelsius;
    celsius_->setText(qs(joined({say("errors per second"), celsius ? readingText(celsius, "°C") : ""}, " · ")));
    // Until the first error there is nothing that a mark could change.
    for (auto* control : std::initializer_list<QWidget*>{chip_, mark_})
        control->setEnabled(!record.focus.empty());
    if (!record.running() || record.focus.empty())
        chip_->setValue(1);
    setInk(rate_, record.focus.empty() ? Tone::Neutral : rate > 0 ? Tone::Bad : Tone::Good);
    live_->setVisible(record.running());
    chart_->setCharts({focusRate(record)});
    if (std::exchange(hadErrors_, rate > 0) != (rate > 0) && sound_->isChecked() && record.running())
        QApplication::beep();
}

} // namespace vrs
