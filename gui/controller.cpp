#include "controller.h"

#include "base/text.h"
#include "device_picker.h"
#include "journal/history.h"
#include "journal/journal.h"
#include "run/run.h"
#include "supervisor/listing.h"
#include "system/host.h"
#include "wording/cards.h"
#include "wording/facts.h"
#include "wording/finding_text.h"
#include "wording/tuning_text.h"
#include "wording/verdict_text.h"

#include <future>
#include <iterator>
#include <map>
#include <utility>

namespace vrs {
namespace {

std::string namesOf(const std::vector<RunRecord>& records) {
    std::map<std::string, int> counts;
    for (const auto& record : records)
        ++counts[record.start.device.name];
    std::vector<std::string> names;
    names.reserve(counts.size());
    for (const auto& [name, count] : counts)
        names.push_back(count == 1 ? name : fmt::format("{} × {}", count, name));
    return joined(names, "; ");
}

std::optional<EarlierRun> openFailureIn(const RunRecord& record) {
    const auto earlier = asEarlierRun(record);
    return earlier && earlier->verdict != verdictId(Verdict::Pass) ? earlier : std::nullopt;
}

HistoryEntry::Card cardOf(const RunRecord& record) {
    const auto text = verdictText(record);
    return {record.start.device,
            record.card.serial,
            text.headline,
            text.tone,
            openFailureIn(record),
            record.start.unixSeconds,
            assess(record).outcome() != Outcome::NoResult && (!record.start.plan.focus || record.errorCount() > 0),
            asLaterTest(record)};
}

HistoryEntry entryOf(const fs::path& journal, fs::file_time_type written, const std::vector<RunRecord>& records) {
    const auto& worst = worstRun(records);
    const auto assessment = assess(worst);
    std::vector<HistoryEntry::Card> cards;
    std::ranges::transform(records, std::back_inserter(cards), cardOf);
    // A run that is still going may end with no further write.
    return {journal,
            std::ranges::any_of(records, &RunRecord::running) ? fs::file_time_type() : written,
            worst.start.unixSeconds,
            std::ranges::max_element(records, {}, &RunRecord::secondsTested)->secondsTested(),
            cards,
            namesOf(records),
            resultTitle(records),
            presetText(worst),
            worst.start.plan.note,
            assessment.tone,
            std::ranges::any_of(records, [](const RunRecord& r) { return r.end.ending == Ending::Interrupted; }),
            worst.simulated(),
            worst.card.serial,
            assessment.tuning.confirmation == Confirmation::Withdrawn ? ""
            : assessment.advisesClock()                               ? bestStepText(assessment.tuning, worst)
            : assessment.findings.empty()                             ? ""
                                          : findingText(assessment.findings.front(), assessment, worst).title,
            worst.start.plan.tunes() ? records : std::vector<RunRecord>(),
            worst.isForeign()};
}

HistoryEntry readEntry(const fs::path& journal, fs::file_time_type written) {
    try {
        return entryOf(journal, written, withForeignMarked(readJournal(journal)));
    } catch (const FileError& error) {
        return {.journal = journal, .verdict = say("Cannot be read"), .note = plainText(error.what())};
    }
}

// A failure since withdraws the clocks for good. Otherwise the latest long pass may confirm them.
std::optional<LaterTest> laterTestIn(const std::vector<HistoryEntry>& history, const RunRecord& tuned) {
    if (!tuned.start.plan.tunes() || tuned.isForeign() || tuned.running())
        return tuned.later;
    std::optional<LaterTest> found;
    for (const auto& entry : history)
        for (const auto& card : entry.cards)
            if (entry.isOwnTest() && card.asLaterTest && (card.asLaterTest->failed || !found) &&
                card.unixSeconds >= tuned.start.unixSeconds && isSameDevice(card.device, tuned.start.device))
                found = card.asLaterTest;
    return found ? found : tuned.later;
}

void addLaterTests(std::vector<HistoryEntry>& history) {
    for (auto& entry : history) {
        auto records = entry.tuned;
        for (auto& record : records)
            record.later = laterTestIn(history, record);
        if (records != entry.tuned)
            entry = entryOf(entry.journal, entry.written, records);
    }
}

// Many computers have the same name, so the history must also know this very run, or this very card.
bool isOfThisComputer(const RunRecord& run, const std::vector<HistoryEntry>& history) {
    const auto& device = run.start.device;
    const auto isKnown = [&](const HistoryEntry::Card& card) {
        return isSameCard(card.device, device)
            .value_or(isSameDevice(card.device, device) && card.unixSeconds == run.start.unixSeconds);
    };
    return run.start.host == plainText(hostName()) && std::ranges::any_of(history, [&](const HistoryEntry& entry) {
               return !entry.foreign && std::ranges::any_of(entry.cards, isKnown);
           });
}

} // namespace

// The window shares the card under test, so it redraws seldom.
Controller::Controller(QObject* parent) : QObject(parent) {
    redraw_.setInterval(333);
    connect(&redraw_, &QTimer::timeout, this, [this] {
        // The verdict waits until the workers have gone, so that Start and the menus work as soon as it shows.
        if (const auto records = log_->records(); std::ranges::any_of(records, &RunRecord::running))
            emit recordsChanged(records);
    });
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

// Only the journals that have changed are read again.
void Controller::refreshHistory() {
    spawn(
        [this, known = history_] {
            std::vector<HistoryEntry> entries;
            for (const auto& journal : journalsIn(historyFolder())) {
                std::error_code gone;
                const auto written = fs::last_write_time(journal, gone);
                const auto same = std::ranges::find_if(
                    known, [&](const HistoryEntry& e) { return e.written == written && e.journal == journal; });
                if (!closing_)
                    entries.push_back(same != known.end() ? *same : readEntry(journal, written));
            }
            std::ranges::sort(entries, std::greater(),
                              [](const HistoryEntry& e) { return std::tie(e.unixSeconds, e.journal); });
            addLaterTests(entries);
            return entries;
        },
        [this, job = ++historyJob_](const std::vector<HistoryEntry>& entries) {
            if (job == historyJob_)
                emit historyListed(history_ = entries);
        });
}

void Controller::editHistory(std::function<void()> edit, std::function<void()> done) {
    spawn(
        [change = std::move(edit)] {
            change();
            return true;
        },
        [this, tell = std::move(done)](bool) {
            tell();
            refreshHistory();
        });
}

// Without a UUID, another card of the same model may be in the slot by now.
std::optional<EarlierRun> Controller::openFailureOf(const DeviceInfo& device) const {
    for (const auto& entry : history_)
        for (const auto& card : entry.cards)
            if (entry.isOwnTest() && (card.concluded || card.openFailure) && isSameCard(card.device, device) == true)
                return card.openFailure;
    return std::nullopt;
}

std::optional<LaterTest> Controller::laterTestOf(const RunRecord& record) const {
    return laterTestIn(history_, record);
}

void Controller::inspect(const DeviceInfo& device) {
    spawn([this, device] { return inspectInWorker(device, closing_); },
          [this](const RunRecord& inspection) { emit inspected(inspection); });
}

void Controller::read(const fs::path& journal, std::function<void(std::vector<RunRecord>)> use) {
    spawn(
        [journal, known = history_] {
            std::error_code ignored;
            const bool inHistory = fs::equivalent(journal.parent_path(), historyFolder(), ignored);
            return withForeignMarked(readJournal(journal),
                                     [&](const RunRecord& run) { return inHistory || isOfThisComputer(run, known); });
        },
        std::move(use));
}

void Controller::start(const RunOrder& order) {
    if (running() || order.devices.empty())
        return;
    controls_.stop = false;
    controls_.focusedRun = order.plan.focus ? 0 : -1;
    log_ = std::make_shared<RunLog>(journal_ = newJournalPath(), order.devices.size());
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
