#include "main_window.h"

#include "base/text.h"
#include "report/driver_advice.h"
#include "report/verdict_text.h"
#include "report/wording.h"

#include <QApplication>
#include <QPushButton>
#include <QStackedWidget>

namespace vrs {

void MainWindow::closeEvent(QCloseEvent* event) {
    controller_.stop();
    QMainWindow::closeEvent(event);
}

void MainWindow::refreshDevices() {
    listing_ = true;
    controller_.refreshDevices();
    showRecords();
}

void MainWindow::onDevices(const DeviceList& list) {
    listing_ = false;
    devices_ = list;
    const bool firstList = picker_->chosen().empty();
    picker_->setDevices(list.devices);
    for (const auto& device : list.devices)
        if (firstList && settings_.value("device") == qs(deviceLabel(device)))
            picker_->choose({device});
    tellDeviceProblems();
    showRecords();
    (list.devices.empty() ? refresh_ : start_)->setFocus();
}

void MainWindow::tellDeviceProblems() {
    // With an earlier run on show, the panel has no room for the advice.
    const bool needsAdvice = devices_.devices.empty() && !records_.empty();
    const auto advice = needsAdvice ? causeText({Cause::NoDevice, noDeviceFacts(devices_)}) : "";
    std::vector<std::string> texts;
    std::ranges::transform(devices_.unreadable, std::back_inserter(texts), problemText);
    texts.push_back(advice);
    tell(Tone::Warning, qs(joined(texts, " ")));
}

void MainWindow::onHistory(const std::vector<HistoryEntry>& entries) {
    details_->history->setEntries(entries);
    if (std::exchange(lookedForInterruptedRun_, true) || entries.empty())
        return;
    const auto nameOf = [](const HistoryEntry& entry) { return qs(textOf(entry.journal.filename())); };
    const auto interrupted = std::ranges::find(entries, true, &HistoryEntry::interrupted);
    if (interrupted == entries.end() || nameOf(*interrupted) <= settings_.value("recovered").toString() ||
        !records_.empty())
        return;
    settings_.setValue("recovered", nameOf(*interrupted));
    open(interrupted->journal, tr("Recovered: the run of %1 on %2 did not end properly."));
}

void MainWindow::onRecords(const Records& records) {
    records_ = records;
    origin_.clear();
    const bool firstError = worstRun(records_).errorCount() > 0 && !std::exchange(alerted_, true);
    showWorstRun_ = firstError || !controller_.running();
    if (firstError && details_->options->alertsAtFirstError()) {
        QApplication::beep();
        QApplication::alert(this);
    }
    showRecords();
}

void MainWindow::withPlan(const std::function<void(Plan&)>& adjust, const std::function<void(const Plan&)>& use) {
    try {
        const int listed = size_->findText(size_->currentText());
        const auto size = listed >= 0 ? size_->itemData(listed).toString() : size_->currentText();
        auto plan = planFor(preset_->currentData().toString().toStdString());
        plan.size = parseSize(size.toStdString());
        plan.tests = details_->tests->ticked();
        details_->options->applyTo(plan);
        if (adjust)
            adjust(plan);
        validate(plan);
        settings_.setValue("preset", preset_->currentData());
        settings_.setValue("size", size);
        use(plan);
    } catch (const InputError& error) {
        tell(Tone::Bad, qs(error.what()));
    }
}

void MainWindow::start(const std::function<void(Plan&)>& adjust) {
    withPlan(adjust, [this](const Plan& plan) {
        if (picker_->chosen().empty())
            throw InputError(say("There is no device to test."));
        tell(Tone::Neutral, {});
        // The CPU is never remembered: it must not win over a card whose driver has been installed since.
        if (const auto& device = picker_->chosen().front(); device.kind != DeviceKind::Cpu)
            settings_.setValue("device", qs(deviceLabel(device)));
        alerted_ = false;
        controller_.start({devices_, picker_->chosen(), plan});
    });
}

void MainWindow::simulate(const char* fault) {
    start([&](Plan& plan) {
        plan.maxTemperatureCelsius = std::exchange(plan, planFor("standard")).maxTemperatureCelsius;
        plan.simulate = fault;
        // Small enough for the many iterations that a diagnosis needs.
        const bool slow = std::ranges::any_of(picker_->chosen(), &DeviceInfo::sharesHostMemory);
        plan.size = parseSize(slow ? "8M" : "1G");
        setDuration(plan, 20);
        plan.holdSeconds = 0.25;
    });
}

void MainWindow::open(const fs::path& journal, const QString& origin) {
    controller_.read({journal}, [this, origin](Records records) {
        if (controller_.running())
            return;
        records_ = std::move(records);
        origin_ = origin.isEmpty() ? tr("From the history: the run of %1 on %2.") : origin;
        showWorstRun_ = true;
        if (!listing_ && devices_.devices.empty())
            tellDeviceProblems();
        showRecords();
    });
}

void MainWindow::repeat(const Records& earlier, bool focus) {
    std::vector<DeviceInfo> devices;
    for (const auto& record : earlier)
        devices.push_back(record.start.device);
    if (controller_.running())
        return;
    if (!picker_->choose(devices))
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
        const auto name = joined({device.name, device.pciAddress}, " ");
        runTabs_->setTabText(run, qs(name + ": " + verdictText(records_[run]).headline).replace('&', "&&"));
    }
    runTabs_->setVisible(runs > 1);
    // Whichever device is on show, a bad one must not go unseen behind a good one.
    if (runs > 1 && std::exchange(showWorstRun_, false))
        runTabs_->setCurrentIndex(static_cast<int>(&worstRun(records_) - records_.data()));

    RunRecord idle;
    if (!picker_->chosen().empty())
        idle.start.device = picker_->chosen().front();
    const auto& record = runs > 0 ? records_.at(runTabs_->currentIndex()) : idle;
    const bool focusing = record.running() && !record.focus.empty();
    pages_->setCurrentIndex(showDetails_->isChecked() ? 1 : focusing ? 2 : 0);
    if (focusing)
        focusView_->showRecord(record);
    focus_->setVisible(record.errors.words > 0 && !focusing);
    if (runs > 0)
        result_->showRecord(
            record,
            origin_.isEmpty() ? origin_ : origin_.arg(qs(startTimeText(record)), qs(deviceLabel(record.start.device))),
            pages_->currentIndex() != 0);
    else
        showIdle();
    errorsChart_->setCharts({errorsPerIteration(record)});
    bandwidthChart_->setCharts({bandwidthOverTime(record)});
    partsChart_->setVisible(!record.followUp.placesByPart.empty());
    partsChart_->setCharts({placesByPart(record)});
    details_->showRecord(record);
    // The taskbar shows how things stand.
    const bool ready = runs == 0 && !listing_ && !picker_->chosen().empty();
    setWindowTitle(ready ? "VRAMscope"
                         : (runs > 0 ? qs(verdictText(worstRun(records_)).headline) : result_->headline()) +
                               " - VRAMscope");
    updateControls();
}

void MainWindow::showIdle() {
    if (listing_)
        return result_->showMessage(Tone::Busy, tr("Looking for devices…"), {});
    if (devices_.devices.empty() && std::ranges::any_of(devices_.unreadable, [](const DeviceInfo& device) {
            return device.problem.code != Cause::OldOpenCl;
        }))
        return result_->showMessage(Tone::Warning, tr("The graphics driver does not work"),
                                    tr("Restart the computer. If that does not help, reinstall the graphics driver."));
    if (picker_->chosen().empty())
        return result_->showMessage(
            Tone::Warning, tr("No graphics driver with OpenCL was found"),
            qs(driverAdvice(noDeviceFacts(devices_))) + '\n' +
                tr("Then click Refresh. If the card still does not appear, start VRAMscope again."));
    if (picker_->chosen().size() == 1 && picker_->chosen().front().kind == DeviceKind::Cpu)
        return result_->showMessage(Tone::Neutral, tr("Ready to test system RAM"),
                                    tr("The selected device is the CPU, so this tests system RAM, not a graphics card. "
                                       "If your card is not in the list: %1")
                                        .arg(qs(driverAdvice(noDeviceFacts(devices_)))));
    result_->showMessage(Tone::Neutral, tr("Ready"),
                         tr("Close games and other programs that use the card, then click Start. The desktop may be "
                            "slow during the test. No setting of the card is changed."));
}

void MainWindow::updateControls() {
    const bool running = controller_.running();
    start_->setText(running ? tr("&Stop") : tr("&Start"));
    start_->setEnabled(running || (!listing_ && !picker_->chosen().empty()));
    for (auto* control : std::initializer_list<QWidget*>{picker_, refresh_, preset_, size_})
        control->setEnabled(!running && !listing_);
    for (auto* action : idleActions_)
        action->setEnabled(!running);
    copy_->setEnabled(!records_.empty());
    save_->setEnabled(!records_.empty());
    details_->setRunning(running);
}

void MainWindow::tell(Tone tone, const QString& text) {
    QPalette ink;
    if (tone != Tone::Neutral)
        ink.setColor(QPalette::WindowText, toneColour(tone, palette()));
    message_->setPalette(ink);
    message_->setText(text);
}

} // namespace vrs
