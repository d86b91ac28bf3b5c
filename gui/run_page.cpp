#include "run_page.h"

#include "base/text.h"
#include "device/choice.h"
#include "device/reconcile.h"
#include "diagnosis/focus_choice.h"
#include "flat_style.h"
#include "result_dialogs.h"
#include "wording/cards.h"
#include "wording/driver_advice.h"
#include "wording/notice_text.h"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QDateTime>
#include <QMessageBox>
#include <QPushButton>
#include <QShortcut>
#include <functional>
#include <iterator>
#include <utility>

namespace vrs {
namespace {

// The second half of a double click would stop the run that the first has started.
class StartButton : public QPushButton {
    void mouseDoubleClickEvent(QMouseEvent* /*event*/) override {}
};

std::vector<DeviceInfo> devicesOf(const Records& records) {
    std::vector<DeviceInfo> devices;
    for (const auto& record : records)
        devices.push_back(record.start.device);
    return devices;
}

} // namespace

RunPage::RunPage(const Services& lent, bool tunes)
    : picker(new DevicePicker(!tunes)), messages(new MessageLine(lent.settings)), services(lent),
      result(new ResultPanel), fields(new QHBoxLayout), body(new QVBoxLayout), tools(new QHBoxLayout), tunes_(tunes),
      refresh_(new QPushButton(tr("Re&fresh"))), start_(new StartButton), note_(new QPushButton(tr("Note…"))),
      share_(new QPushButton(tr("Sha&re"))), save_(new QPushButton(tr("Sa&ve report…"))) {
    buildLayout();
    connectParts();
}

void RunPage::buildLayout() {
    refresh_->setFlat(true);
    refresh_->setToolTip(tr("Looks for devices again (F5)."));
    start_->setObjectName("start");
    start_->setMinimumWidth(130);
    start_->setFont(QFont(font().family(), font().pointSize(), QFont::Bold));
    auto* top = new QHBoxLayout;
    top->addWidget(picker, 1);
    top->addWidget(refresh_);
    top->addLayout(fields);
    top->addWidget(start_);
    auto* footer = new QHBoxLayout;
    footer->addLayout(tools);
    footer->addWidget(messages, 1);
    for (auto* button : {note_, share_, save_})
        footer->addWidget(button);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(18, 10, 18, 10);
    layout->setSpacing(10);
    layout->addLayout(top);
    layout->addWidget(result);
    layout->addLayout(body, 1);
    layout->addLayout(footer);
}

void RunPage::connectParts() {
    auto* controller = &services.controller;
    connect(controller, &Controller::devicesListed, this, &RunPage::onDevices);
    connect(controller, &Controller::recordsChanged, this, &RunPage::onRecords);
    connect(controller, &Controller::historyListed, this, &RunPage::refresh);
    connect(refresh_, &QPushButton::clicked, this, &RunPage::refreshRequested);
    connect(start_, &QPushButton::clicked, this,
            [this, controller] { controller->running() ? controller->stop() : start(nullptr); });
    connect(new QShortcut(QKeySequence::Refresh, this), &QShortcut::activated, refresh_, &QPushButton::click);
    connect(new QShortcut(QKeySequence::Save, this), &QShortcut::activated, save_, &QPushButton::click);
    connect(new QShortcut(Qt::ALT | Qt::Key_G, this), &QShortcut::activated, picker, qOverload<>(&QWidget::setFocus));
    connect(picker, &DevicePicker::choiceChanged, this, &RunPage::refresh);
    // The result of another card makes way. It stays in the history.
    connect(picker, &DevicePicker::pickedByUser, this, [this] {
        if (!std::ranges::equal(devicesOf(records_), picker->chosen(), isSameDevice) || showsForeign())
            records_.clear();
        refresh();
    });
    connect(note_, &QPushButton::clicked, this, [this, controller] {
        ResultDialogs::askForNote(journal_, records_.at(0).start.plan.note, *controller, *messages);
    });
    connect(controller, &Controller::noteChanged, this, [this](const fs::path& noted, const std::string& note) {
        for (auto& record : records_)
            record.start.plan.note = noted == journal_ ? note : record.start.plan.note;
        refresh();
    });
    connect(share_, &QPushButton::clicked, this,
            [this] { ResultDialogs::share(records_, shownRun(), services.settings, *messages); });
    connect(save_, &QPushButton::clicked, this, &RunPage::saveReport);
}

void RunPage::saveReport() {
    messages->save(ReportSaving::nameFor(records_.at(0)),
                   ReportSaving::formatsOf([this] { return ResultDialogs::asShared(records_, services.settings); }));
}

void RunPage::lookForDevices() {
    listing_ = true;
    refresh();
}

void RunPage::onDevices(const DeviceList& list) {
    listing_ = false;
    devices_ = list;
    const bool firstList = picker->chosen().empty();
    picker->setDevices(list);
    for (const auto& device : list.devices)
        if (firstList && defaultDevice(list) != nullptr && services.settings.value("device") == qs(deviceLabel(device)))
            picker->choose({device});
    tellDeviceProblems();
    refresh();
    if (isVisible())
        (picker->chosen().empty() ? refresh_ : start_)->setFocus();
}

void RunPage::tellDeviceProblems() {
    // With an earlier run on show, the panel has no room for the advice.
    const bool needsAdvice = picker->chosen().empty() && !records_.empty();
    std::vector<std::string> texts;
    std::ranges::transform(devices_.unreadable, std::back_inserter(texts), problemText);
    texts.push_back(needsAdvice ? causeText({Cause::NoDevice, noDeviceFacts(devices_)}) : "");
    messages->tell(Tone::Warning, qs(joined(texts, " ")));
}

void RunPage::onRecords(const Records& records) {
    laterRun_.reset();
    if (records.front().start.plan.tunes() != tunes_) {
        laterRun_ = worstRun(records);
    } else {
        records_ = records;
        journal_ = services.controller.journal();
        origin_.clear();
        if (worstRun(records_).errorCount() > 0 && !std::exchange(alerted_, true) &&
            services.options.alertsAtFirstError()) {
            QApplication::beep();
            QApplication::alert(this);
        }
    }
    refresh();
}

void RunPage::withPlan(const std::function<void(Plan&)>& adjust, const std::function<void(const Plan&)>& use) {
    try {
        auto plan = readPlan();
        services.options.applyTo(plan);
        if (adjust)
            adjust(plan);
        validate(plan);
        use(plan);
    } catch (const InputError& error) {
        messages->tell(Tone::Bad, qs(error.what()));
    }
}

void RunPage::start(const std::function<void(Plan&)>& adjust, const Records& earlier) {
    if (services.controller.running())
        return;
    withPlan(adjust, [&](const Plan& plan) {
        if (picker->chosen().empty())
            throw InputError(say("There is no device to test."));
        validate(plan, picker->chosen());
        messages->tell(Tone::Neutral, {});
        // The CPU is never remembered: it must not win over a card whose driver has been installed since.
        if (const auto& device = picker->chosen().front(); device.kind != DeviceKind::Cpu)
            services.settings.setValue("device", qs(deviceLabel(device)));
        alerted_ = false;
        RunOrder order{devices_, picker->chosen(), plan};
        for (std::size_t run = 0; run < order.devices.size() && !plan.focus; ++run) {
            const auto& device = order.devices[run];
            const auto same = std::ranges::find_if(earlier, [&](const RunRecord& record) {
                return isSameDevice(record.start.device, device) && isSameCard(record.start.device, device) != false;
            });
            if (const auto before = same != earlier.end()   ? asEarlierRun(*same)
                                    : plan.simulate.empty() ? services.controller.openFailureOf(device)
                                                            : std::nullopt)
                order.earlier[run] = *before;
        }
        plan.findsCrashes() ? warnAndStart(order) : begin(order);
    });
}

void RunPage::begin(const RunOrder& order) {
    if (order.plan.simulate.empty())
        services.options.forgetNote();
    services.controller.start(order);
}

void RunPage::warnAndStart(const RunOrder& order) {
    auto* question = new QMessageBox(QMessageBox::Warning, qs(say(findPreset(order.plan.preset).title)),
                                     qs(crashWarning()), QMessageBox::Cancel, this);
    question->setInformativeText(tr("If it does, start VRAMscope again: it will show under which load that happened."));
    question->setAttribute(Qt::WA_DeleteOnClose);
    question->setDefaultButton(QMessageBox::Cancel);
    connect(question->addButton(tr("&Start"), QMessageBox::AcceptRole), &QPushButton::clicked, this,
            [this, order] { begin(order); });
    question->open();
}

void RunPage::copyCommandLine() {
    withPlan(nullptr, [this](const Plan& plan) {
        QApplication::clipboard()->setText(qs(commandLine(plan, picker->chosen())));
        messages->tell(Tone::Neutral, tr("The command line is on the clipboard."));
    });
}

void RunPage::showStored(Records records, const fs::path& journal, const QString& origin) {
    records_ = std::move(records);
    laterRun_.reset();
    origin_ = origin;
    journal_ = journal;
    if (showsForeign())
        picker->chooseModel(records_.at(0).start.device.name);
    else
        picker->choose(devicesOf(records_));
    messages->tell(Tone::Neutral, {});
    if (!listing_ && picker->chosen().empty())
        tellDeviceProblems();
    refresh();
}

bool RunPage::chooseCardsOf(const Records& runs) const {
    const bool found = picker->choose(devicesOf(runs));
    if (!found)
        messages->tell(Tone::Bad, tr("That run's device is not in this computer now."));
    return found;
}

void RunPage::repeat(const Records& earlier, bool focus) {
    if (services.controller.running() || !chooseCardsOf(earlier))
        return;
    start(
        [&](Plan& plan) {
            const auto today = std::exchange(plan, earlier.front().start.plan);
            plan.maxTemperatureCelsius = today.maxTemperatureCelsius;
            plan.focus = focus;
            // The test that found the most errors comes first, so that the wait is short.
            if (focus)
                std::stable_partition(plan.tests.begin(), plan.tests.end(),
                                      std::bind_front(std::equal_to(), chooseFocus(earlier.front()).test));
            // The clock may have been changed since.
            plan.tunedUpMegahertz = 0;
            plan.stopOnError = plan.stopOnError && !focus;
            plan.note = today.note.empty() && !earlier.front().isForeign() ? plan.note : today.note;
        },
        earlier.front().isForeign() ? Records() : earlier);
}

void RunPage::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void RunPage::refresh() {
    const bool running = services.controller.running();
    obstructed_ = false;
    for (auto& record : records_)
        record.later = services.controller.laterTestOf(record);
    showContents();
    if (otherPageRuns()) {
        result->showMessage(assess(*laterRun_).tone == Tone::Bad ? Tone::Bad : Tone::Busy,
                            tunes_ ? tr("A test is running on the Test page")
                                   : tr("A measurement is running on the Tune page"),
                            qs(verdictText(*laterRun_).headline));
        result->show();
    }
    picker->showResultOf(!records_.empty() && !running ? &records_.at(shownRun()) : nullptr);
    start_->setText(running ? tr("&Stop") : tr("&Start"));
    start_->setProperty(primaryProperty, !running);
    start_->setEnabled(running || (!listing_ && !picker->chosen().empty()));
    picker->setEnabled(!isBusy());
    refresh_->setEnabled(!isBusy());
    refresh_->setVisible(!running);
    note_->setVisible(!running && !records_.empty() && !showsForeign());
    for (auto* button : {share_, save_}) {
        button->setVisible(!records_.empty());
        button->setEnabled(!records_.empty());
    }
    emit titleChanged();
}

QString RunPage::title() const {
    return otherPageRuns()     ? qs(verdictText(*laterRun_).headline)
           : !records_.empty() ? qs(resultTitle(records_))
           : obstructed_       ? result->headline()
                               : QString();
}

void RunPage::showAnswer(const RunRecord& record, const VerdictText& text) {
    const auto started = QDateTime::fromSecsSinceEpoch(record.start.unixSeconds).toString("yyyy-MM-dd HH:mm");
    result->showRecord(record, text,
                       origin_.isEmpty() || record.start.version.empty()
                           ? QString()
                           : origin_.arg(started, qs(record.start.device.name)));
}

bool RunPage::showObstacle() {
    const auto& chosen = picker->chosen();
    const auto facts = noDeviceFacts(devices_);
    const auto advice = qs(driverAdvice(facts));
    const auto missing = devices_.missing.empty() ? QString() : qs(missingCardText(facts));
    const auto isBroken = [](const DeviceInfo& device) { return device.problem.code != Cause::OldOpenCl; };
    obstructed_ = listing_ || chosen.empty();
    if (listing_)
        result->showMessage(Tone::Busy, tr("Looking for devices…"), {});
    else if (chosen.empty() && std::ranges::any_of(devices_.unreadable, isBroken))
        result->showMessage(Tone::Warning, tr("The graphics driver does not work"),
                            tr("Restart the computer. If that does not help, reinstall the graphics driver."));
    else if (chosen.empty())
        result->showMessage(Tone::Warning,
                            missing.isEmpty() ? tr("No graphics driver with OpenCL was found")
                                              : tr("Your graphics card cannot be tested yet"),
                            (driverSources(facts).size() > 1 && !devices_.computer.noLoader
                                 ? tr("Install the driver of your card's maker.")
                                 : advice) +
                                ' ' + tr("Then click Refresh."),
                            missing);
    else if (!cardsPassedOver(devices_, chosen).empty())
        result->showMessage(Tone::Warning, tr("This is not your graphics card"), advice,
                            missing + ' ' + tr("Start would test system RAM instead."));
    else
        return false;
    return true;
}

} // namespace vrs
