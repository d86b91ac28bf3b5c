#pragma once

#include "supervisor/supervisor.h"
#include "wording/table.h"

#include <QObject>
#include <QThread>
#include <QTimer>

namespace vrs {

/// One line of the history.
struct HistoryEntry {
    struct Card {
        DeviceInfo device;
        std::string serial;
        std::string verdict;
        Tone tone = Tone::Neutral;
        /// Set if it failed, and no later run has settled that.
        std::optional<EarlierRun> openFailure;
        std::int64_t unixSeconds = 0;
        /// Whether the run says how the card is. A search for the bad chip that met no error does not.
        bool concluded = false;
        std::optional<LaterTest> asLaterTest;
    };

    fs::path journal;
    fs::file_time_type written;
    std::int64_t unixSeconds = 0;
    double seconds = 0;
    std::vector<Card> cards;
    std::string devices;
    /// This and what follows are those of the worst card.
    std::string verdict;
    std::string preset;
    std::string note;
    Tone tone = Tone::Neutral;
    bool interrupted = false;
    bool simulated = false;
    std::string serial;
    std::string finding;
    /// Kept for a run of Tune, whose verdict changes with the tests that follow it.
    std::vector<RunRecord> tuned;
    bool foreign = false;

    /// Whether it says how a card in this computer is.
    [[nodiscard]] bool isOwnTest() const { return !simulated && tuned.empty() && !foreign; }
};

/// Owns the worker threads. Everything that can block, from a driver to a disk, runs on one of them.
class Controller : public QObject {
    Q_OBJECT
public:
    explicit Controller(QObject* parent = nullptr);
    /// Stops what is running, and waits the moment that this takes.
    ~Controller() override;

    void refreshDevices();
    void refreshHistory();
    void inspect(const DeviceInfo& device);
    /// Changes journals on a worker thread; then calls `done` and lists the history again, or emits `problem`.
    void editHistory(
        std::function<void()> edit, std::function<void()> done = [] {});
    /// Hands over the runs of the journal, or else emits `problem`.
    void read(const fs::path& journal, std::function<void(std::vector<RunRecord>)> use);
    void start(const RunOrder& order);
    void stop() { controls_.stop = true; }
    void focus(std::size_t run) { controls_.focusedRun = static_cast<std::ptrdiff_t>(run); }
    void mark(const std::string& label) { controls_.marks.add(label); }
    /// The failure that the next test of this card will be a retest of, if there is one.
    [[nodiscard]] std::optional<EarlierRun> openFailureOf(const DeviceInfo& device) const;
    /// The test that confirms or withdraws the clock, if this is a run of Tune.
    [[nodiscard]] std::optional<LaterTest> laterTestOf(const RunRecord& record) const;
    /// Newest first.
    [[nodiscard]] const std::vector<HistoryEntry>& history() const { return history_; }
    /// Of the latest run.
    [[nodiscard]] const fs::path& journal() const { return journal_; }
    /// The same as the destructor does, for a program that is about to be ended from outside.
    void shutDown();
    [[nodiscard]] bool running() const { return log_ != nullptr; }

signals:
    void devicesListed(const vrs::DeviceList& list);
    void inspected(const vrs::RunRecord& inspection);
    /// Newest first.
    void historyListed(const std::vector<vrs::HistoryEntry>& entries);
    /// A few times a second during a run, and once after it.
    void recordsChanged(const std::vector<vrs::RunRecord>& records);
    void finished();
    void noteChanged(const fs::path& journal, const std::string& note);
    void problem(const QString& text);

private:
    /// Runs `work` on a new QThread, and gives its result to `use` on this object's thread.
    template <typename Work, typename Use>
    void spawn(Work work, Use use);

    std::atomic<bool> closing_ = false;
    RunControls controls_;
    std::shared_ptr<RunLog> log_;
    int historyJob_ = 0;
    std::vector<HistoryEntry> history_;
    fs::path journal_;
    QTimer redraw_;
};

} // namespace vrs
