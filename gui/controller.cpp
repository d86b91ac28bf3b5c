#include "controller.h"

#include "base/text.h"
#include "journal/history.h"
#include "report/facts.h"
#include "report/verdict_text.h"
#include "run/run.h"
#include "system/host.h"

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
    closing_.request_stop();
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
    spawn([stop = closing_.get_token()] { return listDevices(Plan().timeoutSeconds, stop); },
          [this](const DeviceList& list) { emit devicesListed(list); });
}

void Controller::refreshHistory() {
    spawn(
        [stop = closing_.get_token()] {
            std::vector<HistoryEntry> entries;
            auto journals = journalsIn(historyFolder());
            for (; !journals.empty() && entries.size() < listedJournals && !stop.stop_requested(); journals.pop_back())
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

void Controller::start(const std::vector<DeviceInfo>& devices, const Plan& plan) {
    if (running() || devices.empty())
        return;
    stopRun_ = {};
    awake_ = keepAwake();
    log_ = std::make_shared<RunLog>(newJournalPath(), devices.size());
    activeRuns_ = devices.size();
    for (std::size_t run = 0; run < devices.size(); ++run)
        spawn(
            [run, log = log_, request = RunRequest{devices[run], plan}, stop = stopRun_.get_token()] {
                runPlan(
                    request, [&](const Event& event) { log->add(run, event); }, stop);
                return log;
            },
            [this](const std::shared_ptr<RunLog>& log) {
                if (--activeRuns_ > 0)
                    return;
                redraw_.stop();
                awake_.reset();
                log_.reset();
                emit recordsChanged(log->records());
                emit finished();
            });
    redraw_.start();

    std::vector<RunRecord> starting;
    starting.reserve(devices.size());
    for (const auto& device : devices)
        starting.push_back({.start = startOf(device, plan)});
    emit recordsChanged(starting);
}

} // namespace vrs
