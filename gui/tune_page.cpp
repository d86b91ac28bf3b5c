#include "tune_page.h"

#include "base/text.h"
#include "wording/tuning_text.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QPushButton>
#include <utility>

namespace vrs {

TunePage::TunePage(const Services& lent)
    : RunPage(lent, true), table_(new TableView(tr("Steps"))), chart_(new ChartView(tr("Bandwidth by clock"), false)),
      label_(new QLineEdit), mark_(new QPushButton(tr("&Mark a step"))), confirm_(new QPushButton),
      openCompact_(new QPushButton(tr("&Compact view"))),
      compact_(new QWidget(this, Qt::Window | Qt::WindowStaysOnTopHint)), compactFigures_(plainLabel({}, 1.5, true)),
      compactAdvice_(paragraph()) {
    table_->showTable(stepTable({}));
    label_->setObjectName("label");
    label_->setAccessibleName(tr("Name of the next step"));
    label_->setPlaceholderText(tr("Such as +500"));
    label_->setMaxLength(40);
    label_->setMaximumWidth(130);
    mark_->setToolTip(tr("This card does not report its memory clock. Click after each change."));
    confirm_->setObjectName("confirm");
    result->addButton(confirm_);
    for (auto* tool : std::initializer_list<QWidget*>{openCompact_, label_, mark_})
        tools->addWidget(tool);
    auto* sheet = new Card;
    (new QVBoxLayout(sheet))->addWidget(table_);
    auto* row = new QHBoxLayout;
    row->addWidget(sheet, 3);
    row->addWidget(chart_, 1);
    body->addLayout(row);

    compact_->setObjectName("compact");
    compact_->setWindowTitle(tr("Tuning"));
    compact_->setAttribute(Qt::WA_QuitOnClose, false);
    compact_->setMinimumWidth(420);
    auto* compactLayout = new QVBoxLayout(compact_);
    compactLayout->addWidget(compactFigures_);
    compactLayout->addWidget(compactAdvice_);
    connect(openCompact_, &QPushButton::clicked, compact_, &QWidget::show);
    connect(label_, &QLineEdit::returnPressed, mark_, &QPushButton::click);
    connect(mark_, &QPushButton::clicked, this, [this] {
        services.controller.mark(plainText(label_->text().toStdString()));
        label_->clear();
    });
    connect(confirm_, &QPushButton::clicked, this, [this] {
        confirmsWhenFinished_ = true;
        services.controller.stop();
    });
    connect(&services.controller, &Controller::finished, this, [this] {
        if (!std::exchange(confirmsWhenFinished_, false))
            return;
        if (const auto tuning = assess(records().front()).tuning; tuning.atCleanClock)
            emit standardRequested(tuning.megahertzAboveStart);
    });
}

void TunePage::showContents() {
    const auto record = records().empty() ? failedRun({}, {Ending::Stopped}) : records().front();
    if (const auto& later = laterRun(); later && assess(*later).tone == Tone::Bad && !later->simulated() &&
                                        !records().empty() && isSameDevice(later->start.device, record.start.device))
        result->showMessage(Tone::Bad, tr("A later test of this card failed, so these clocks are not confirmed"),
                            qs(verdictText(*later).action));
    else if (!records().empty())
        showAnswer(record, verdictText(record));
    else if (!showObstacle())
        result->showMessage(Tone::Neutral, tr("Find the best memory clock"),
                            tr("Click Start at stock settings. Then raise the memory clock in your own tool, such as "
                               "Afterburner or LACT, by 100 MHz or so every 5 s."),
                            tr("VRAMscope measures each step. It never changes a card's settings."));
    const auto steps = stepTable(record);
    const bool grown = std::ssize(steps.rows) > table_->model()->rowCount();
    table_->showTable(steps);
    if (grown)
        table_->scrollToBottom();
    chart_->setCharts({stepChart(record)});
    for (auto* tool : std::initializer_list<QWidget*>{label_, mark_})
        tool->setVisible(record.running() && !record.sensors.memoryMegahertz);
    openCompact_->setVisible(record.running());
    showConfirmation(record);
    showCompact(record);
}

// On a narrow screen the table needs the room.
void TunePage::resizeEvent(QResizeEvent* /*event*/) {
    chart_->setVisible(width() >= 1040);
}

// Only a live run knows which clock is set now.
void TunePage::showConfirmation(const RunRecord& record) {
    const auto tuning = assess(record).tuning;
    const auto wanted = tuning.clockWithMargin;
    const auto now = record.tuning.latest.memoryMegahertz;
    const bool clean = tuning.atCleanClock;
    confirm_->setVisible(record.running() && tuning.best() != nullptr);
    confirm_->setEnabled(clean);
    if (clean)
        confirm_->setText(now ? tr("Run Standard at %1").arg(qs(readingText(now, "MHz")))
                              : tr("Run Standard at this step"));
    else
        confirm_->setText(wanted ? tr("Set %1 first").arg(qs(readingText(wanted, "MHz")))
                                 : tr("Go back to a clean step first"));
}

void TunePage::showCompact(const RunRecord& record) {
    if (services.controller.running() && !record.running())
        compact_->hide();
    const auto text = verdictText(record);
    const auto clock = record.sensors.memoryMegahertz;
    compactFigures_->setText(qs(record.running()
                                    ? joined({clock ? readingText(clock, "MHz") : "",
                                              bandwidthText(recentBandwidth(record)), errorsText(record.errorCount())},
                                             "   ")
                                    : text.headline));
    setInk(compactFigures_, text.tone);
    compactAdvice_->setText(qs(asSentence(text.answer) + ' ' + text.action));
}

} // namespace vrs
