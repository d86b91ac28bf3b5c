#include "run/run.h"

#include "base/text.h"
#include "opencl/devices.h"
#include "run/device_run.h"
#include "system/host.h"

namespace vrs {
namespace {

class HostClock : public Clock {
    double suspendedSeconds() override { return secondsSuspended(); }
};

} // namespace

DeviceList listDevices(double timeoutSeconds, const std::stop_token& stop) {
    const auto list = std::make_shared<DeviceList>();
    const auto outcome = supervise([list](const Heartbeat& heartbeat) { *list = enumerateDevices(heartbeat); },
                                   timeoutSeconds, [&] { return stop.stop_requested(); });
    if (outcome == Supervision::Finished)
        return *list;
    return {.problems = {say("An OpenCL driver did not answer when it was asked for its devices.")}, .hung = true};
}

RunStarted startOf(const DeviceInfo& device, const Plan& plan) {
    return {productVersion(), std::chrono::system_clock::to_time_t(std::chrono::system_clock::now()),
            plainText(hostName()), device, plan};
}

void runPlan(const RunRequest& request, const EventSink& sink, const std::stop_token& stop) {
    const auto events =
        std::make_shared<EventStream>(sink, request.clock ? request.clock : std::make_shared<HostClock>(), stop);
    events->send(startOf(request.device, request.plan));
    try {
        validate(request.plan);
    } catch (const InputError& error) {
        return events->close({Ending::CouldNotStart, Cause::quoting(error.what())});
    }

    const auto timer = finerSleeps();
    const auto outcome = supervise(
        [request, events](const Heartbeat& heartbeat) { runOnDevice(request, *events, heartbeat); },
        request.plan.timeoutSeconds, [&] { return stop.stop_requested(); }, [&] { return events->delivering(); });

    // A driver that has failed often hangs in the clean-up too; the first failure tells more.
    const auto end = events->ending();
    if (outcome == Supervision::Hung && end.ending != Ending::DeviceFailed)
        return events->close({Ending::Hung, {Cause::NoProgress, {{"seconds", request.plan.timeoutSeconds}}}});
    events->close(end);
}

} // namespace vrs
