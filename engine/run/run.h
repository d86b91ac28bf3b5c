#pragma once

#include "base/clock.h"
#include "opencl/memory_hook.h"
#include "record/events.h"
#include "sensors/sensor_source.h"

#include <memory>
#include <stop_token>

namespace vrs {

/// Asks the drivers from within this process. Never blocks for longer than the timeout, whatever they do.
DeviceList listDevices(double timeoutSeconds, const std::stop_token& stop = {});

struct RunRequest {
    DeviceInfo device;
    Plan plan;
    /// If not empty, receives the driver's build log and binary.
    std::string dumpFolder;
    /// A caller's own cl_context and cl_device_id; `device` is then read from them.
    void* context = nullptr;
    void* deviceHandle = nullptr;
    /// Stand-ins for the real ones, if set.
    std::shared_ptr<Clock> clock;
    std::shared_ptr<SensorSource> sensors;
    std::shared_ptr<MemoryHook> hook;
};

RunStarted startOf(const DeviceInfo& device, const Plan& plan);

/// Tests one device from within this process, and blocks until that has ended. Events run from RunStarted to RunEnded;
/// they come one at a time, from the engine's own threads, and none comes after the call has returned. Failures are
/// endings, not exceptions.
void runPlan(const RunRequest& request, const EventSink& sink, const std::stop_token& stop);

} // namespace vrs
