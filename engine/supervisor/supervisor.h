#pragma once

#include "journal/run_log.h"

#include <atomic>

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
};

/// Safe to set from any thread, or from a signal handler.
struct RunControls {
    std::atomic<bool> stop = false;
    /// Makes each run that has errors focus on them.
    std::atomic<bool> focus = false;
    /// Each rise begins a new step of a tuning run.
    std::atomic<unsigned> marks = 0;
};

/// Tests the devices at once, each in a worker process, and blocks until all have ended. Whatever the drivers do, each
/// run in `log` gets its start and its end.
void supervise(const RunOrder& order, RunLog& log, const RunControls& controls);

} // namespace vrs
