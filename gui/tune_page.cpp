#include "tune_page.h"

#include "base/text.h"
#include "report/tuning_text.h"

#include <QBoxLayout>
#include <QPushButton>

namespace vrs {

TunePage::TunePage()
    : table_(new TableView(tr("Steps"))), chart_(new ChartView(tr("Bandwidth by clock"), false)),
      mark_(new QPushButton(tr("&Mark a step"))), confirm_(new QPushButton),
      compact_(new QWidget(this, Qt::Window | Qt::WindowStaysOnTopHint)), compactFigures_(plainLabel({}, 1.5, true)),
      compactBest_(plainLabel()) {
    table_->showTable(stepTable({}));
    mark_->setToolTip(tr("This card does not report its memory clock. Click after each change."));
    confirm_->setObjectName("confirm");
    confirm_->setToolTip(tr("Set that clock in your own tool first. VRAMscope never changes a card's settings."));
    auto* showCompact = new QPushButton(tr("C&ompact view"));
    auto* buttons = new QHBoxLayout;
    for (auto* button : {mark_, confirm_, showCompact})
        buttons->addWidget(button);
    buttons->addStretch();
    auto* left = new QVBoxLayout;
    left->addWidget(table_);
    left->addLayout(buttons);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->addLayout(left, 2);
    layout->addWidget(chart_, 1);

    compact_->setObjectName("compact");
    compact_->setWindowTitle(tr("Tuning"));
    compact_->setAttribute(Qt::WA_QuitOnClose, false);
    auto* compactLayout = new QVBoxLayout(compact_);
    compactLayout->addWidget(compactFigures_);
    compactLayout->addWidget(compactBest_);
    connect(showCompact, &QPushButton::clicked, compact_, &QWidget::show);
    connect(mark_, &QPushButton::clicked, this, &TunePage::markRequested);
    connect(confirm_, &QPushButton::clicked, this, &TunePage::confirmRequested);
}

void TunePage::showRecord(const RunRecord& record) {
    const auto steps = judgeSteps(record);
    const bool grown = std::ssize(steps) > table_->model()->rowCount();
    table_->showTable(stepTable(record));
    if (grown)
        table_->scrollToBottom();
    chart_->setCharts({stepChart(record)});
    mark_->setVisible(record.running() && !record.sensors.memoryMegahertz);
    const auto best = std::ranges::find(steps, true, &JudgedStep::best);
    confirm_->setVisible(best != steps.end());
    if (best != steps.end())
        confirm_->setText(best->step.memoryMegahertz
                              ? tr("Run Standard at %1").arg(qs(readingText(best->step.memoryMegahertz, "MHz")))
                              : tr("Run Standard at the best step"));

    const auto now = steps.empty() ? JudgedStep() : steps.back();
    compactFigures_->setText(
        qs(joined({record.sensors.memoryMegahertz ? readingText(record.sensors.memoryMegahertz, "MHz") : "",
                   bandwidthText(recentBandwidth(record)), errorsText(now.step.errors)},
                  "   ")));
    setInk(compactFigures_, stepTone(now));
    compactBest_->setText(qs(bestStepText(record)));
}

} // namespace vrs
