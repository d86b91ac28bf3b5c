#include "controller.h"

#include "base/text.h"
#include "journal/history.h"
#include "report/facts.h"
#include "report/verdict_text.h"
#include "run/run.h"
#include "supervisor/listing.h"

#include <future>

namespace vrs {
namespace {

HistoryEntry entryOf(const fs::path& journal) {
    try {
        const auto records = readJournal(journal);
        const auto& worst = worstRun(records);
        std::vector<std::string> devices;
        devices.reserve(records.size());
        for (const auto& record : records)
            devices.push_back(record.start.device.name);
        return {journal,
                {startTimeText(worst), joined(devices, "; "), verdictText(worst).headline, presetText(worst.start.plan),
                 formatDuration(worst.seconds), worst.start.plan.note},
                std::ranges::any_of(records, [](const RunRecord& r) { return r.end.ending == Ending::Interrupted; })};
    } catch (const FileError& error) {
        return {journal, {"", "", say("Cannot be read"), "", "", plainText(error.what())}};
    }
}

} // namespace

// The window shares the card under test, so it redraws seldom.
Controller::Controller(QObject* parent) : QObject(parent) {
    redraw_.setInterval(333);
    connect(&redraw_, &QTimer::timeout, this, [this] { emit recordsChanged(log_->records()); });
}

Controller::~Controller() {
    shutDown();
}

void Controller::shutDown() {
    closing_ = true;
    stop();
    for (auto* thread : findChildren<QThread*>())
        thread->wait();
}

template <typename Work, typename Use>
void Controller::spawn(Work work, Use use) {
    std::packaged_task task(std::move(work));
    const auto result = task.get_future().share();
    auto* thread = QThread::create(std::move(task));
    thread->setParent(this);
    connect(thread, &QThread::finished, this, [this, thread, result, use] {
        thread->deleteLater();
        try {
            use(result.get());
        } catch (const FileError& error) {
            emit problem(QString::fromStdString(plainText(error.what())));
        }
    });
    thread->start();
}

void Controller::refreshDevices() {
    spawn([this] { return listDevicesInWorkers(Plan().timeoutSeconds, closing_); },
          [this](const DeviceList& list) { emit devicesListed(list); });
}

void Controller::refreshHistory() {
    spawn(
        [this] {
            std::vector<HistoryEntry> entries;
            auto journals = journalsIn(historyFolder());
            for (; !journals.empty() && entries.size() < listedJournals && !closing_; journals.pop_back())
                entries.push_back(entryOf(journals.back()));
            return entries;
        },
        [this, job = ++historyJob_](const std::vector<HistoryEntry>& entries) {
            if (job == historyJob_)
                emit historyListed(entries);
        });
}

void Controller::read(std::vector<fs::path> journals, std::function<void(std::vector<RunRecord>)> use) {
    spawn(
        [paths = std::move(journals)] {
            std::vector<RunRecord> records;
            for (const auto& path : paths)
                std::ranges::move(readJournal(path), std::back_inserter(records));
            return records;
        },
        std::move(use));
}

void Controller::start(const RunOrder& order) {
    if (running() || order.devices.empty())
        return;
    controls_.stop = controls_.focus = false;
    log_ = std::make_shared<RunLog>(newJournalPath(), order.devices.size());
    spawn(
        [this, order, log = log_] {
            supervise(order, *log, controls_);
            return log->records();
        },
        [this](const std::vector<RunRecord>& records) {
            redraw_.stop();
            log_.reset();
            emit recordsChanged(records);
            emit finished();
        });
    redraw_.start();

    std::vector<RunRecord> starting;
    starting.reserve(order.devices.size());
    for (const auto& device : order.devices)
        starting.push_back({.start = startOf(device, order.plan)});
    emit recordsChanged(starting);
}

} // namespace vrs
