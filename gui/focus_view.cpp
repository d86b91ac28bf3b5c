#include "focus_view.h"

#include "theme.h"
#include "wording/facts.h"

#include <QApplication>
#include <QBoxLayout>
#include <QCheckBox>
#include <QShortcut>
#include <cmath>
#include <utility>

namespace vrs {

FocusView::FocusView()
    : rate_(plainLabel({}, 3.5, true)),
      hint_(paragraph(tr("Cool or press each memory chip in turn, and watch which one changes the rate. The "
                         "keys 1 to 9 mark the chip on the curve."))),
      sound_(new QCheckBox(tr("&Beep when errors start or stop"))),
      chart_(new ChartView(tr("Errors per second"), false)) {
    rate_->setObjectName("rate");
    // The plot must not jump as the figure changes its width.
    rate_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* figures = new QVBoxLayout;
    figures->addStretch();
    figures->addWidget(rate_);
    figures->addWidget(plainLabel(tr("errors per second"), 1.3));
    figures->addStretch();
    figures->addWidget(hint_);
    figures->addWidget(sound_);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(16, 8, 8, 8);
    layout->addLayout(figures, 2);
    layout->addWidget(chart_, 3);
    for (int chip = 1; chip <= 9; ++chip)
        connect(new QShortcut(Qt::Key_0 + chip, this), &QShortcut::activated, this,
                [this, chip] { emit marked(tr("chip %1").arg(chip).toStdString()); });
}

void FocusView::showRecord(const RunRecord& record) {
    const double rate = std::ceil(recentErrorsPerSecond(record));
    rate_->setText(rate >= 1e7 ? tr("%L1 M").arg(rate / 1e6, 0, 'f', 0)
                               : qs(formatCount(static_cast<std::uint64_t>(rate))));
    setInk(rate_, !record.running() ? Tone::Neutral : rate > 0 ? Tone::Bad : Tone::Good);
    hint_->setVisible(record.running());
    sound_->setVisible(record.running());
    chart_->setCharts({focusRate(record)});
    if (std::exchange(hadErrors_, rate > 0) != (rate > 0) && sound_->isChecked() && record.running())
        QApplication::beep();
}

} // namespace vrs
