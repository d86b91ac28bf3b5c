#pragma once

#include "supervisor/supervisor.h"

#include <QObject>
#include <QThread>
#include <QTimer>

namespace vrs {

/// One line of the history.
struct HistoryEntry {
    fs::path journal;
    std::vector<std::string> cells;
    bool interrupted = false;
};

inline constexpr std::size_t listedJournals = 100;

/// Owns the worker threads. Everything that can block, from a driver to a disk, runs on one of them.
class Controller : public QObject {
    Q_OBJECT
public:
    explicit Controller(QObject* parent = nullptr);
    /// Stops what is running, and waits the moment that this takes.
    ~Controller() override;

    void refreshDevices();
    void refreshHistory();
    /// Hands over the runs of these journals, or else emits `problem`.
    void read(std::vector<fs::path> journals, std::function<void(std::vector<RunRecord>)> use);
    void start(const RunOrder& order);
    void stop() { controls_.stop = true; }
    void focus() { controls_.focus = true; }
    /// The same as the destructor does, for a program that is about to be ended from outside.
    void shutDown();
    [[nodiscard]] bool running() const { return log_ != nullptr; }

signals:
    void devicesListed(const vrs::DeviceList& list);
    /// Newest first.
    void historyListed(const std::vector<vrs::HistoryEntry>& entries);
    /// A few times a second during a run, and once after it.
    void recordsChanged(const std::vector<vrs::RunRecord>& records);
    void finished();
    void problem(const QString& text);

private:
    /// Runs `work` on a new QThread, and gives its result to `use` on this object's thread.
    template <typename Work, typename Use>
    void spawn(Work work, Use use);

    std::atomic<bool> closing_ = false;
    RunControls controls_;
    std::shared_ptr<RunLog> log_;
    int historyJob_ = 0;
    QTimer redraw_;
};

} // namespace vrs
