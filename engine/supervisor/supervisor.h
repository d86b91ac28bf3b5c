#pragma once

#include "journal/run_log.h"

#include <atomic>
#include <mutex>

namespace vrs {

struct RunOrder {
    /// The listing from which the devices were chosen.
    DeviceList listing;
    std::vector<DeviceInfo> devices;
    Plan plan;
    /// If not empty, receives the driver's build log and binary.
    std::string dumpFolder;
    /// How much of the plan's deadline has gone on listing the devices.
    double spentSeconds = 0;
    /// For the runs that are retests, by their place in `devices`.
    std::map<std::size_t, EarlierRun> earlier;
};

/// The labels of the user's marks, in the order in which they were made.
class Marks {
public:
    void add(std::string label) {
        const std::lock_guard lock(mutex_);
        labels_.push_back(std::move(label));
    }
    [[nodiscard]] std::vector<std::string> all() const {
        const std::lock_guard lock(mutex_);
        return labels_;
    }

private:
    mutable std::mutex mutex_;
    std::vector<std::string> labels_;
};

/// Safe to set from any thread, and the flags from a signal handler.
struct RunControls {
    std::atomic<bool> stop = false;
    /// The run that is to focus on its errors, or -1.
    std::atomic<std::ptrdiff_t> focusedRun = -1;
    /// Each new one begins a step of a tuning run, or marks a moment of Focus.
    Marks marks;
};

/// Tests the devices at once, each in a worker process, and blocks until all have ended. Whatever the drivers do, each
/// run in `log` gets its start and its end.
void supervise(const RunOrder& order, RunLog& log, const RunControls& controls);

} // namespace vrs
