#pragma once

#include "base/clock.h"
#include "run/watchdog.h"
#include "supervisor/messages.h"
#include "system/child_process.h"
#include "system/files.h"

namespace vrs {

/// How long the supervisor sleeps between two looks at its workers.
inline constexpr std::chrono::milliseconds pollInterval(20);

/// The supervisor's side of one worker.
class WorkerProcess {
public:
    /// `onlyDrivers` is DeviceList::soundDrivers.
    WorkerProcess(Job job, const std::vector<std::string>& onlyDrivers);
    ~WorkerProcess();

    /// Hands over the lines that have arrived; `use` returns false for one that is garbled. Returns an ending if the
    /// worker has died or must be given up.
    std::optional<RunEnded> poll(bool stopRequested, const std::function<bool(const std::string&)>& use);
    /// Sends each mark only once.
    void order(char mark);
    [[nodiscard]] Watchdog& watchdog() { return watchdog_; }

private:
    std::optional<ChildProcess> process_;
    std::optional<RunEnded> failure_;
    fs::path driverFolder_;
    Watchdog watchdog_;
    Clock wall_;
    double polledAt_ = 0;
    std::string ordersSent_;
    std::string received_;
};

} // namespace vrs
