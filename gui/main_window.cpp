#include "main_window.h"

#include "base/text.h"
#include "device/reconcile.h"
#include "report/driver_advice.h"
#include "report/verdict_text.h"
#include "report/wording.h"

#include <QApplication>
#include <QCloseEvent>
#include <QDateTime>
#include <QMessageBox>
#include <QPushButton>
#include <QStackedWidget>
#include <QToolButton>
#include <utility>

namespace vrs {
namespace {

std::vector<DeviceInfo> devicesOf(const Records& records) {
    std::vector<DeviceInfo> devices;
    for (const auto& record : records)
        devices.push_back(record.start.device);
    return devices;
}

} // namespace

void MainWindow::closeEvent(QCloseEvent* event) {
    settings_.setValue("geometry", saveGeometry());
    if (!controller_.running() || mayClose_)
        return controller_.stop();
    event->ignore();
    auto* question =
        new QMessageBox(QMessageBox::Question, tr("Quit VRAMscope"), tr("A test is running. Stop it and quit?"),
                        QMessageBox::Yes | QMessageBox::Cancel, this);
    question->setAttribute(Qt::WA_DeleteOnClose);
    connect(
        question->button(QMessageBox::Yes), &QPushButton::clicked, this,
        [this] {
            mayClose_ = true;
            close();
        },
        Qt::QueuedConnection);
    question->open();
}

void MainWindow::refreshDevices() {
    listing_ = true;
    controller_.refreshDevices();
    showRecords();
}

void MainWindow::onDevices(const DeviceList& list) {
    listing_ = false;
    devices_ = list;
    const bool firstList = controls_->picker->chosen().empty();
    controls_->picker->setDevices(list);
    for (const auto& device : list.devices)
        if (firstList && defaultDevice(list) != nullptr && settings_.value("device") == qs(deviceLabel(device)))
            controls_->picker->choose({device});
    tellDeviceProblems();
    showRecords();
    (controls_->picker->chosen().empty() ? controls_->refresh : controls_->start)->setFocus();
}

// The result of another card makes way. It stays in the history.
void MainWindow::onDevicePicked() {
    if (!std::ranges::equal(devicesOf(records_), controls_->picker->chosen(), isSameDevice))
        records_.clear();
    showRecords();
}

void MainWindow::tellDeviceProblems() {
    // With an earlier run on show, the panel has no room for the advice.
    const bool needsAdvice = controls_->picker->chosen().empty() && !records_.empty();
    const auto advice = needsAdvice ? causeText({Cause::NoDevice, noDeviceFacts(devices_)}) : "";
    std::vector<std::string> texts;
    std::ranges::transform(devices_.unreadable, std::back_inserter(texts), problemText);
    texts.push_back(advice);
    tell(Tone::Warning, qs(joined(texts, " ")));
}

void MainWindow::onHistory(const std::vector<HistoryEntry>& entries) {
    details_->history->setEntries(entries);
    if (records_.empty())
        showRecords();
    if (std::exchange(lookedForInterruptedRun_, true) || entries.empty())
        return;
    const auto nameOf = [](const HistoryEntry& entry) { return qs(textOf(entry.journal.filename())); };
    const auto interrupted = std::ranges::find(entries, true, &HistoryEntry::interrupted);
    if (interrupted == entries.end() || nameOf(*interrupted) <= settings_.value("recovered").toString() ||
        !records_.empty())
        return;
    settings_.setValue("recovered", nameOf(*interrupted));
    open(interrupted->journal, tr("Recovered from %1, on %2."));
}

void MainWindow::onRecords(const Records& records) {
    records_ = records;
    journal_ = controller_.journal();
    origin_.clear();
    const bool firstError = worstRun(records_).errorCount() > 0 && !std::exchange(alerted_, true);
    showWorstRun_ = firstError || !controller_.running();
    if (firstError && options_->alertsAtFirstError()) {
        QApplication::beep();
        QApplication::alert(this);
    }
    showRecords();
}

void MainWindow::onFinished() {
    controller_.refreshHistory();
    if (std::exchange(startsWhenFinished_, false))
        confirmBestStep();
}

void MainWindow::withPlan(const std::function<void(Plan&)>& adjust, const std::function<void(const Plan&)>& use) {
    auto plan = controls_->readPlan();
    if (!plan)
        return;
    try {
        plan->tests = details_->tests->ticked();
        options_->applyTo(*plan);
        if (adjust)
            adjust(*plan);
        validate(*plan);
        use(*plan);
    } catch (const InputError& error) {
        tell(Tone::Bad, qs(error.what()));
    }
}

void MainWindow::confirmBestStep() {
    if (controller_.running()) {
        startsWhenFinished_ = true;
        return controller_.stop();
    }
    controls_->choosePreset("standard");
    start(nullptr);
}

void MainWindow::start(const std::function<void(Plan&)>& adjust) {
    withPlan(adjust, [this](const Plan& plan) {
        if (controls_->picker->chosen().empty())
            throw InputError(say("There is no device to test."));
        tell(Tone::Neutral, {});
        // The CPU is never remembered: it must not win over a card whose driver has been installed since.
        if (const auto& device = controls_->picker->chosen().front(); device.kind != DeviceKind::Cpu)
            settings_.setValue("device", qs(deviceLabel(device)));
        alerted_ = false;
        controller_.start({devices_, controls_->picker->chosen(), plan});
    });
}

void MainWindow::simulate(const char* fault) {
    start([&](Plan& plan) {
        plan.maxTemperatureCelsius = std::exchange(plan, planFor("standard")).maxTemperatureCelsius;
        plan.simulate = fault;
        // Small enough for the many iterations that a diagnosis needs.
        const bool slow = std::ranges::any_of(controls_->picker->chosen(), &DeviceInfo::sharesHostMemory);
        plan.size = parseSize(slow ? "8M" : "1G");
        setDuration(plan, 20);
        plan.holdSeconds = 0.25;
    });
}

void MainWindow::open(const fs::path& journal, const QString& origin) {
    controller_.read(journal, [this, journal, origin](Records records) {
        if (controller_.running())
            return;
        records_ = std::move(records);
        origin_ = origin.isEmpty() ? tr("From %1, on %2.") : origin;
        journal_ = journal;
        showWorstRun_ = true;
        controls_->picker->choose(devicesOf(records_));
        if (!listing_ && devices_.devices.empty())
            tellDeviceProblems();
        showRecords();
    });
}

void MainWindow::repeat(const Records& earlier, bool focus) {
    if (controller_.running())
        return;
    if (!controls_->picker->choose(devicesOf(earlier)))
        return tell(Tone::Bad, tr("That run's device is not in this computer now."));
    start([&](Plan& plan) {
        const auto today = std::exchange(plan, earlier.front().start.plan);
        plan.maxTemperatureCelsius = today.maxTemperatureCelsius;
        plan.focus = focus;
        plan.stopOnError = plan.stopOnError && !focus;
        plan.note = today.note.empty() ? plan.note : today.note;
    });
}

void MainWindow::showRecords() {
    const QSignalBlocker quiet(runTabs_);
    const auto runs = static_cast<int>(records_.size());
    while (runTabs_->count() != runs)
        runTabs_->count() > runs ? runTabs_->removeTab(0) : void(runTabs_->addTab({}));
    for (int run = 0; run < runs; ++run) {
        const auto& device = records_[run].start.device;
        const auto name = device.pciAddress.empty() ? deviceLabel(device) : device.name + ' ' + device.pciAddress;
        runTabs_->setTabText(run, qs(name + ": " + verdictText(records_[run]).headline).replace('&', "&&"));
    }
    runTabs_->setVisible(runs > 1);
    // Whichever device is on show, a bad one must not go unseen behind a good one.
    if (runs > 1 && std::exchange(showWorstRun_, false))
        runTabs_->setCurrentIndex(static_cast<int>(&worstRun(records_) - records_.data()));

    const auto& chosen = controls_->picker->chosen();
    if (const auto device = chosen.empty() ? DeviceInfo() : chosen.front(); device != inspection_.start.device) {
        inspection_ = {.start = {.device = device}};
        if (!chosen.empty() && device.kind != DeviceKind::Cpu)
            controller_.inspect(device);
    }
    const auto& record = runs > 0 ? records_.at(runTabs_->currentIndex()) : inspection_;
    controls_->picker->showResultOf(runs > 0 && !controller_.running() ? &record.start.device : nullptr);
    const bool focusing = record.running() && !record.focus.empty();
    pages_->setCurrentWidget(showDetails_->isChecked()   ? static_cast<QWidget*>(details_)
                             : runs == 0                 ? cardView_
                             : focusing                  ? focusView_
                             : record.start.plan.tunes() ? tuneView_
                                                         : overview_);
    if (focusing)
        focusView_->showRecord(record);
    if (record.start.plan.tunes())
        tuneView_->showRecord(record);
    focus_->setVisible(record.errors.words > 0 && !focusing && !record.start.plan.tunes());
    if (runs > 0)
        result_->showRecord(
            record, origin_.isEmpty() ? origin_ : origin_.arg(qs(startTimeText(record)), qs(record.start.device.name)));
    else
        showIdle();
    const bool whole =
        record.end.ending == Ending::Completed || (record.start.plan.untilStopped() && record.iterationsDone > 0);
    map_->setRegions(regionsOf(record), whole ? 1 : record.latest.progress.value_or(0));
    errorsChart_->setCharts({errorsPerIteration(record)});
    bandwidthChart_->setCharts({bandwidthOverTime(record)});
    details_->showRecord(record);

    // The taskbar shows how things stand.
    const bool ready = runs == 0 && !listing_ && !controls_->picker->chosen().empty();
    setWindowTitle(ready ? "VRAMscope"
                         : (runs > 0 ? qs(verdictText(worstRun(records_)).headline) : result_->headline()) +
                               " - VRAMscope");
    updateControls();
}

void MainWindow::showIdle() {
    const auto& history = details_->history->entries();
    const auto last = std::ranges::find_if(history, [&](const HistoryEntry& entry) {
        return !entry.simulated && isSameDevice(entry.device, inspection_.start.device);
    });
    cardView_->showCard(
        inspection_,
        last == history.end()
            ? tr("never tested here")
            : tr("%1, on %2")
                  .arg(qs(last->verdict), QDateTime::fromSecsSinceEpoch(last->unixSeconds).toString("yyyy-MM-dd")));

    const auto& chosen = controls_->picker->chosen();
    const auto facts = noDeviceFacts(devices_);
    const auto advice = qs(driverAdvice(facts));
    const auto missing = devices_.missing.empty() ? QString() : qs(missingCardText(facts));
    if (listing_)
        return result_->showMessage(Tone::Busy, tr("Looking for devices…"), {});
    if (chosen.empty() && std::ranges::any_of(devices_.unreadable, [](const DeviceInfo& device) {
            return device.problem.code != Cause::OldOpenCl;
        }))
        return result_->showMessage(Tone::Warning, tr("The graphics driver does not work"),
                                    tr("Restart the computer. If that does not help, reinstall the graphics driver."));
    if (chosen.empty())
        return result_->showMessage(Tone::Warning,
                                    missing.isEmpty() ? tr("No graphics driver with OpenCL was found")
                                                      : tr("Your graphics card cannot be tested yet"),
                                    advice + ' ' + tr("Then click Refresh."), missing);
    if (!cardsPassedOver(devices_, chosen).empty())
        return result_->showMessage(Tone::Warning, tr("Your graphics card cannot be tested yet"), advice,
                                    missing + ' ' + tr("Start would test system RAM instead."));
    const auto size = controls_->typedSize();
    const auto reminder =
        size.isEmpty() ? QString() : tr("Only %1 will be tested. Choose Automatic to test all of it.").arg(size) + ' ';
    if (chosen.size() == 1 && chosen.front().kind == DeviceKind::Cpu)
        return result_->showMessage(Tone::Neutral, tr("Ready to test system RAM"),
                                    reminder + tr("The selected device is the CPU, not a graphics card."),
                                    tr("Is your card not in the list? %1").arg(advice));
    result_->showMessage(Tone::Neutral, tr("Ready"),
                         reminder + tr("Close games and other programs that use the card, then click Start."),
                         tr("The desktop may be slow during the test. No setting of the card is changed."));
}

void MainWindow::updateControls() {
    const bool running = controller_.running();
    controls_->setState(running, listing_);
    for (auto* action : idleActions_)
        action->setEnabled(!running);
    note_->setEnabled(!running && !records_.empty());
    share_->setEnabled(!records_.empty());
    save_->setEnabled(!records_.empty());
    details_->setRunning(running);
}

void MainWindow::tell(Tone tone, const QString& text) {
    setInk(message_, tone);
    message_->setText(text);
    openSaved_->hide();
}

} // namespace vrs
