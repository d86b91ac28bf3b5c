#pragma once

#include "journal/run_log.h"

#include <QObject>
#include <QThread>
#include <QTimer>

#include <stop_token>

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
    void start(const std::vector<DeviceInfo>& devices, const Plan& plan);
    void stop() { stopRun_.request_stop(); }
    [[nodiscard]] bool running() const { return activeRuns_ > 0; }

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

    std::stop_source closing_;
    std::stop_source stopRun_;
    std::shared_ptr<RunLog> log_;
    std::shared_ptr<void> awake_;
    std::size_t activeRuns_ = 0;
    int historyJob_ = 0;
    QTimer redraw_;
};

} // namespace vrs
