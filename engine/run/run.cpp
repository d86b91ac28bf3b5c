#include "run/run.h"

#include "base/text.h"
#include "device/reconcile.h"
#include "opencl/devices.h"
#include "run/device_run.h"
#include "sensors/sensors.h"
#include "system/host.h"

#include <condition_variable>
#include <utility>

namespace vrs {
namespace {

struct WatchedThread {
    explicit WatchedThread(const Watchdog& rules) : watchdog(rules) {}
    std::mutex mutex;
    std::condition_variable changed;
    bool finished = false;
    Watchdog watchdog;
};

// No OpenCL call can be cancelled, so a thread that hangs is left behind, and `job` must own all that it uses.
// Returns an ending if that happened. Time during which `excused` is true does not count as silence.
std::optional<RunEnded> runWatched(std::function<void(const Heartbeat&)> job, const Watchdog& watchdog,
                                   const std::stop_token& stop, const std::function<bool()>& excused) {
    const auto shared = std::make_shared<WatchedThread>(watchdog);
    std::thread thread([shared, work = std::move(job)] {
        work([&](Stage stage) {
            const std::lock_guard lock(shared->mutex);
            shared->watchdog.beat(stage);
        });
        const std::lock_guard lock(shared->mutex);
        shared->finished = true;
        shared->changed.notify_all();
    });

    // A thread that is left behind can crash the caller's exit, so it gets a moment to notice a stop.
    constexpr double stopGraceSeconds = 0.7;
    double stoppingSeconds = 0;
    Clock clock;
    std::unique_lock lock(shared->mutex);
    for (double before = 0;
         !shared->changed.wait_for(lock, std::chrono::milliseconds(20), [&] { return shared->finished; });) {
        const double now = clock.seconds();
        const double passed = now - std::exchange(before, now);
        stoppingSeconds += stop.stop_requested() ? passed : 0;
        if (auto end = shared->watchdog.wait(excused() ? 0 : passed, stoppingSeconds > stopGraceSeconds)) {
            thread.detach();
            return end;
        }
    }
    lock.unlock();
    thread.join();
    return std::nullopt;
}

} // namespace

DeviceList listDevices(double timeoutSeconds, const std::stop_token& stop) {
    const auto list = std::make_shared<DeviceList>();
    const auto enumerate = [list](const Heartbeat& heartbeat) {
        list->computer = readComputer(driverEnvironment());
        enumerateDevices(
            0,
            [&](const DeviceInfo& next) {
                list->platforms[next.platformIndex] = next.platform;
                heartbeat(Stage::Opening);
            },
            [&](const DeviceInfo& device) { list->add(device); });
    };
    if (const auto end = runWatched(enumerate, Watchdog(timeoutSeconds), stop, [] { return false; }))
        return {.unreadable = {{.problem = end->cause}}};
    reconcile(*list);
    return *list;
}

RunStarted startOf(const DeviceInfo& device, const Plan& plan) {
    return {productVersion(), std::chrono::system_clock::to_time_t(std::chrono::system_clock::now()),
            plainText(hostName()), device, plan};
}

void runPlan(const RunRequest& request, const EventSink& sink, const std::stop_token& stop) {
    const auto events = std::make_shared<EventStream>(sink, request.clock ? request.clock : hostClock(), stop);
    events->send(startOf(request.device, request.plan));
    try {
        validate(request.plan);
    } catch (const InputError& error) {
        return events->close({Ending::CouldNotStart, Cause::quoting(error.what())});
    }
    if (const auto end =
            runWatched([request, events](const Heartbeat& heartbeat) { runOnDevice(request, *events, heartbeat); },
                       Watchdog(request.plan.timeoutSeconds, request.plan.deadlineSeconds), stop,
                       [&] { return events->delivering(); }))
        events->close(*end);
}

} // namespace vrs
