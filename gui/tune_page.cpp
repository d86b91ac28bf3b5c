#include "tune_page.h"

#include "base/text.h"
#include "device/choice.h"
#include "device/reconcile.h"
#include "flat_style.h"
#include "wording/cards.h"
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
    confirm_->setObjectName("confirm");
    result->addButton(confirm_);
    for (auto* tool : std::initializer_list<QWidget*>{openCompact_, label_, mark_})
        tools->addWidget(tool);
    (new QVBoxLayout(sheet_))->addWidget(table_);
    table_->setMinimumHeight(60);
    sheet_->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Ignored);
    body->addWidget(chart_, 5);
    body->addWidget(sheet_, 4);
    driverView_->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Ignored);
    body->addWidget(driverView_, 1);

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
        confirmsWhenFinished_ = services.controller.running();
        if (confirmsWhenFinished_)
            return services.controller.stop();
        // The clock that is set now is unknown, and is taken to be the one advised.
        const auto tuning = assess(records().front()).tuning;
        if (!chooseCardsOf(records()))
            return;
        emit standardRequested(
            std::max(tuning.clockWithMargin.value_or(0) - tuning.steps.front().step.memoryMegahertz.value_or(0), 0.0));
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
    const bool needsMarks = record.running() && !record.sensors.memoryMegahertz;
    auto text = verdictText(record);
    if (needsMarks && assess(record).action == Action::RaiseClock)
        text.action +=
            ' ' + tr("This card does not report its clock, so click Mark a step at each change.").toStdString();
    if (!records().empty())
        showAnswer(record, text);
    else if (!showObstacle())
        result->showMessage(Tone::Neutral, tr("Find the best memory clock"),
                            tr("Click Start at stock settings. When you are told to, raise the memory clock in your "
                               "own tool, such as Afterburner or LACT, by 100 MHz or so every 5 s."),
                            tr("VRAMscope measures each step. It never changes a card's settings."));
    if (records().empty())
        driverView_->showSources(driverSources(noDeviceFacts(devices())));
    const auto steps = stepTable(record);
    const bool grown = std::ssize(steps.rows) > table_->model()->rowCount();
    table_->showTable(steps);
    if (grown)
        table_->scrollToBottom();
    chart_->setCharts({stepChart(record)});
    for (auto* tool : std::initializer_list<QWidget*>{label_, mark_})
        tool->setVisible(needsMarks);
    openCompact_->setVisible(record.running());
    showConfirmation(record);
    showCompact(record);
    showBody();
}

void TunePage::resizeEvent(QResizeEvent* /*event*/) {
    showBody();
}

void TunePage::showBody() {
    const bool lacksDriver = records().empty() && picker->chosen().empty() && !isBusy();
    driverView_->setVisible(lacksDriver);
    chart_->setVisible(!lacksDriver);
    // On a low screen the curve needs the room.
    sheet_->setVisible(!lacksDriver && height() >= 520);
}

// Only a live run knows which clock is set now.
void TunePage::showConfirmation(const RunRecord& record) {
    const auto assessment = assess(record);
    const auto& tuning = assessment.tuning;
    const auto now = record.tuning.latest.memoryMegahertz;
    const bool isOpen = tuning.confirmation == Confirmation::Open || tuning.confirmation == Confirmation::AtLowerClock;
    confirm_->setVisible(record.running() ? tuning.atCleanClock
                                          : assessment.advisesClock() && isOpen && !isBusy() && !record.isForeign());
    confirm_->setProperty(primaryProperty, !record.running());
    confirm_->setText(!record.running() ? tr("Confirm it with Standard")
                      : now             ? tr("Run Standard at %1").arg(qs(readingText(now, "MHz")))
                                        : tr("Run Standard at this step"));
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
                                    : resultTitle({record})));
    setInk(compactFigures_, text.tone);
    compactAdvice_->setText(qs(asSentence(text.answer) + ' ' + text.action));
}

} // namespace vrs
