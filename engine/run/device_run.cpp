#include "run/device_run.h"

#include "base/text.h"
#include "opencl/devices.h"
#include "opencl/driver_error.h"
#include "run/monitor.h"
#include "run/self_check.h"
#include "run/test_loop.h"
#include "sensors/sensors.h"
#include "system/host.h"

#include <future>

namespace vrs {
namespace {

class DeviceRun {
public:
    DeviceRun(const RunRequest& request, EventStream& events, const Heartbeat& heartbeat)
        : request_(request), plan_(request.plan), events_(events), heartbeat_(heartbeat),
          meter_(events, plan_.stopOnError) {}

    RunEnded run() {
        try {
            return runUntilAskedToEnd();
        } catch (const std::exception& failure) {
            meter_.endTest(false);
            return endingFor(failure);
        }
    }

private:
    RunEnded runUntilAskedToEnd() {
        try {
            open();
            claimMemory();
            meter_.startTest(selfCheckId, 1);
            const double copyBandwidth = selfCheck(*executor_, meter_, derive(plan_.seed, 0));
            meter_.endTest(true);
            memory_->setCopyBandwidth(copyBandwidth);
            loop_.emplace(plan_, *executor_, *memory_, meter_, events_, heartbeat_);
            meter_.estimate = [this](WorkDone& done) { loop_->estimate(done); };
            loop_->run();
        } catch (const EndRequested&) {
            // What is in flight may hold errors, and its receipts must be checked like all others.
            if (executor_)
                executor_->drain();
            meter_.endTest(false);
            const auto reason = events_.ending().ending;
            const bool wholeIteration = loop_ && loop_->iterationsDone() > 0;
            const bool asPlanned = reason == Ending::Running || (reason == Ending::Stopped && plan_.untilStopped());
            if (!wholeIteration || !asPlanned)
                return events_.ending();
        }
        if (const auto shortfall = memory_->shortfall())
            return {Ending::TooLittleMemory, *shortfall};
        return {Ending::Completed};
    }

    void open() {
        // Both take a while, and neither needs the other.
        auto sensors = std::async(std::launch::async, [this] {
            return request_.sensors ? request_.sensors : std::shared_ptr(openSensors(request_.device));
        });
        const SessionOptions options{.simulated = !plan_.simulate.empty(),
                                     .dumpFolder = request_.dumpFolder,
                                     .context = request_.context,
                                     .device = request_.deviceHandle};
        executor_.emplace(request_.device, options, events_.clock(),
                          Executor::Listener{[this](BatchResult batch) {
                                                 heartbeat_();
                                                 meter_.add(std::move(batch));
                                             },
                                             [this] {
                                                 if (events_.endRequested() || (loop_ && loop_->timeIsUp()))
                                                     throw EndRequested();
                                             }});
        sensors_ = sensors.get();
        sensors_->readFacts(card_);
        events_.send(card_);
    }

    void claimMemory() {
        const auto& device = request_.device;
        MemoryBudget budget{sensors_->freeBytes(), availableHostBytes(),
                            device.mayDriveDisplay || card_.drivesDisplay.value_or(false)};
        if (const auto free = executor_->freeBytes())
            budget.deviceFreeBytes = std::min(*free, budget.deviceFreeBytes.value_or(*free));
        monitor_.emplace(*sensors_, events_, plan_.maxTemperatureCelsius);
        memory_.emplace(*executor_, events_, device, sizeTarget(plan_.size, device, budget), card_);
        for (auto& notice : coverageNotices(plan_.size, device, memory_->bytesTested()))
            events_.send(std::move(notice));
        if (!plan_.simulate.empty())
            simulate(findFault(plan_.simulate));
    }

    // Faults that need time are scaled to the plan, so that a short demonstration shows them too.
    void simulate(const FaultKind& kind) {
        const double now = events_.clock().seconds();
        const double warmUpSeconds = plan_.iterations != 0  ? plan_.holdSeconds
                                     : plan_.untilStopped() ? 120
                                                            : std::min(120.0, plan_.durationSeconds / 3);
        auto placement = randomPlacement(plan_.seed, executor_->buffers());
        placement.fadeSeconds = plan_.holdSeconds > 0 ? plan_.holdSeconds * 0.9 : 1;
        placement.onsetSeconds = now + warmUpSeconds;
        auto fault = placeFault(kind.fault, placement, executor_->buffers());
        if (kind.fault == Fault::WarmUp && plan_.iterations == 0)
            fault.lostAtSeconds = now + 2.5 * warmUpSeconds;
        executor_->simulate(fault);
        auto values = locationOf(fault);
        values["fault"] = kind.id;
        events_.send(Notice{Notice::Simulated, values});
    }

    const RunRequest& request_;
    const Plan& plan_;
    EventStream& events_;
    const Heartbeat& heartbeat_;
    WorkMeter meter_;
    CardFacts card_;
    std::shared_ptr<SensorSource> sensors_;
    std::optional<Executor> executor_;
    std::optional<Monitor> monitor_;
    std::optional<MemoryClaim> memory_;
    std::optional<TestLoop> loop_;
};

} // namespace

void runOnDevice(RunRequest request, EventStream& events, const Heartbeat& heartbeat) {
    try {
        if (request.deviceHandle != nullptr) {
            request.device = infoOfHandle(request.deviceHandle);
            events.send(startOf(request.device, request.plan));
        }
    } catch (const std::exception& failure) {
        return events.conclude({Ending::CouldNotStart, endingFor(failure).cause});
    }
    DeviceRun run(request, events, heartbeat);
    events.conclude(run.run());
}

} // namespace vrs
