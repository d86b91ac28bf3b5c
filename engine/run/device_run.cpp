#include "run/device_run.h"

#include "base/awake_clock.h"
#include "opencl/devices.h"
#include "opencl/driver_error.h"
#include "run/budget.h"
#include "run/freeze_watch.h"
#include "run/measurements.h"
#include "run/monitor.h"
#include "run/self_check.h"
#include "run/test_loop.h"
#include "sensors/sensors.h"
#include "simulator/simulator.h"
#include "system/host.h"
#include "system/precise_sleep.h"

#include <algorithm>
#include <cmath>
#include <future>
#include <utility>

namespace vrs {
namespace {

class HostClock : public AwakeClock {
    void sleep(double duration) override { sleepPrecisely(std::chrono::microseconds(std::llround(duration * 1e6))); }
    double suspendedSeconds() override { return secondsSuspended(); }
};

class DeviceRun {
public:
    DeviceRun(const RunRequest& request, EventStream& events, const Heartbeat& heartbeat)
        : request_(request), plan_(request.plan), events_(events), freezes_(heartbeat, events) {}

    RunEnded run() {
        try {
            open();
            return afterTests(runUntilAskedToEnd());
        } catch (const std::exception& failure) {
            auto end = endingFor(failure);
            if (const auto word = isRefusal(end.cause) ? cardsOwnWord() : std::nullopt)
                return {Ending::DeviceFailed, *word};
            if (!runner_)
                return end;
            const auto code = end.cause.code;
            if (end.ending == Ending::DeviceFailed && runner_->sleptLately())
                end = {Ending::Stopped, {Cause::Slept}};
            else if (code == Cause::WorkMissing || code == Cause::CountersCorrupt ||
                     code == Cause::PlantedErrorsMissed || code == Cause::StoresWrong)
                askWithoutKernels(end.cause);
            runner_->meter().endTest(false);
            return end;
        }
    }

    /// Takes the sensors' last reading.
    void stopMonitor() { monitor_.reset(); }

private:
    // A freeze is no part of any test's bandwidth.
    void beat(Stage stage) {
        if (const double frozen = freezes_.beat(stage); frozen > 0)
            runner_->meter().addIdle(frozen);
    }

    RunEnded runUntilAskedToEnd() {
        auto& meter = runner_->meter();
        const auto checkpoint = [this] { loop_ ? loop_->throwIfOver() : events_.throwIfEndRequested(); };
        try {
            runner_->withCheckpoint(checkpoint, [&] {
                claimMemory();
                selfCheck();
                meter.estimate = [this](WorkDone& done) { loop_->estimate(done); };
                loop_->run();
            });
        } catch (const EndRequested&) {
            meter.endTest(false);
            const auto reason = events_.ending().ending;
            const bool wholeIteration = loop_ && loop_->iterationsDone() > 0;

            if (reason != Ending::Running && !(reason == Ending::Stopped && plan_.untilStopped() && wholeIteration))
                return events_.ending();
        }
        // The link test may not be among the plan's.
        if (meter.errorWords() == 0 && meter.hasPartErrorsIn(countersId) && !meter.hasPartErrorsIn("link"))
            runner_->uninterrupted([this] { blameLink(); });
        if (meter.hasErrors())
            return {loop_->wantsFocus() ? Ending::Stopped : Ending::Completed};
        if (loop_->iterationsDone() > 0)
            loop_->review();
        if (const auto shortfall = memory_->shortfall(plan_.untilStopped()); shortfall && !meter.hasErrors())
            return {Ending::TooLittleMemory, *shortfall};
        return {Ending::Completed};
    }

    // A card that has stopped itself refuses the context or the first buffer, with the same codes as a full one.
    [[nodiscard]] bool isRefusal(const Cause& cause) const {
        return !memory_ && (cause.code == Cause::CannotOpen || cause.code == Cause::OutOfMemory ||
                            (cause.code == Cause::SizeNotGiven && cause.values.whole("given_bytes") == 0));
    }

    std::optional<Cause> cardsOwnWord() {
        monitor_.reset();
        SensorReading reading;
        sensors().read(reading);
        reading.dropPlaceholders();
        if (!reading.needsReset && !reading.remapPending && reading.eccUncorrected.value_or(0) == 0)
            return std::nullopt;
        return Cause{Cause::NeedsReset, {{"count", reading.eccUncorrected.value_or(0)}}};
    }

    // The counters and the planted errors cross the link too, so a bad one can be what spoilt them.
    void blameLink() {
        if (const auto errors = runner_->link().provenErrors(); errors.count > 0) {
            runner_->meter().endTest(false);
            runner_->meter().startTest("link", 1);
            runner_->meter().add({.partErrors = errors});
            runner_->meter().endTest(false);
        }
    }

    // When the kernels give nonsense, the host asks the card itself, and the cause gets its answer.
    void askWithoutKernels(Cause& cause) {
        try {
            const auto trip = runner_->executor().tryTallyWithoutKernels();
            cause.values.set("words", trip.words);
            cause.values.set("count", trip.wrongWords);
            blameLink();
        } catch (const std::exception&) {
            // The device has failed altogether, and the first failure tells more.
        }
    }

    // The errors may be those of memory that has just been moved to system RAM. Plain fills tell, since errors cannot
    // slow them; a simulated fault and copies of the tally can.
    void reviewAfterErrors() {
        if (runner_->meter().errorWords() > 0 && !hook_ && !loop_->wantsFocus() &&
            !events_.record().has(Notice::CountersSpoilt))
            runner_->repeatUntilWhole([this] { memory_->review(loop_->iterationsDone()); });
    }

    RunEnded afterTests(const RunEnded& end) {
        if (!loop_ || end.ending == Ending::TooHot)
            return end;
        events_.withdrawRequest();
        loop_->followUpAtEnd();
        if (end.ending == Ending::Completed && !events_.endRequested())
            reviewAfterErrors();
        if (!loop_->wantsFocus() || events_.endRequested())
            return events_.ending().ending == Ending::TooHot ? events_.ending() : end;
        try {
            runner_->withCheckpoint([this] { events_.throwIfEndRequested(); }, [this] { loop_->focus(); });
        } catch (const EndRequested&) {
            // Nothing else ends Focus.
        }
        return events_.ending();
    }

    // It takes a while, so it runs beside the build. Not beside the loading of the drivers: some of those change the
    // environment, which crashes a thread that is reading it.
    void beginOpeningSensors() {
        if (!sensors_ && !openingSensors_.valid())
            openingSensors_ = std::async(std::launch::async, [this] {
                return request_.sensors ? request_.sensors : std::shared_ptr(openSensors(request_.device));
            });
    }

    SensorSource& sensors() {
        beginOpeningSensors();
        if (!sensors_)
            sensors_ = openingSensors_.get();
        return *sensors_;
    }

    void open() {
        hook_ = plan_.simulate.empty() ? request_.hook : std::make_shared<Simulator>(events_.clock(), plan_);
        const SessionOptions options{.hook = hook_,
                                     .beginsWithSweepsAlone = plan_.tests == planFor("check").tests,
                                     .dumpFolder = request_.dumpFolder,
                                     .context = request_.context,
                                     .device = request_.deviceHandle,
                                     .beforeBuild =
                                         [this] {
                                             beginOpeningSensors();
                                             beat(Stage::Building);
                                         },
                                     .beforeFirstLaunch = [this] { beat(Stage::FirstLaunch); }};
        runner_.emplace(request_.device, options, events_, [this] { beat(stage_); });
        runner_->repeatUntilWhole([this] { runner_->executor().launchNothing(); });
        beat(stage_ = Stage::Testing);
        events_.startClock();
        sensors().readFacts(card_);
        events_.send(card_);
    }

    void claimMemory() {
        const auto& device = request_.device;
        const auto sleep = [this](double seconds) {
            runner_->passCheckpoint();
            events_.clock().sleep(seconds);
        };
        const auto turn = device.kind == DeviceKind::Cpu ? nullptr : awaitTurnToCommit(sleep);
        auto budget = budgetOf(device, card_, *sensors_);
        // AMD's figure misses what other programs hold, so it is only an upper limit.
        if (const auto free = runner_->executor().freeBytes())
            budget.allowedBytes = std::min(*free, budget.allowedBytes.value_or(*free));
        budget.commitBytes = makeCommitRoom(bytesToCommit(plan_.size, device, budget), sleep);
        monitor_.emplace(*sensors_, events_, plan_.maxTemperatureCelsius, card_);
        memory_.emplace(*runner_, events_, device, card_, sizeTarget(plan_.size, device, budget));
        for (auto& notice : coverageNotices(plan_.size, device, budget, memory_->bytesTested()))
            events_.send(std::move(notice));
    }

    void measure(LaunchShape proven) {
        const bool onCard = request_.device.kind != DeviceKind::Cpu && !memory_->allSpilled();
        // A simulated fault and copies of the tally slow every shape alike.
        if (const auto choice = onCard && !hook_ && !runner_->meter().hasErrors() ? tuneShape(*runner_) : std::nullopt)
            events_.send(*choice);
        if (runner_->executor().shape() != proven)
            proveStores(*runner_, plan_.seed);
        const auto wants = [&](const char* test) { return std::ranges::count(plan_.tests, test) > 0; };
        const auto cache = (onCard && wants("cache") ? measureCache(*runner_) : std::nullopt)
                               .value_or(CacheSize{hook_ ? hook_->pretendedCacheBytes() : 0});
        if (cache.bytes > 0)
            events_.send(cache);
        exercises_.cacheBytes = std::min(cache.bytes, runner_->executor().buffers().front().bytes());
        // Some drivers compile a kernel at its first launch.
        beat(stage_ = Stage::FirstLaunch);
        if (wants("arithmetic") && request_.device.kind != DeviceKind::Cpu)
            exercises_.arithmeticRounds = measureArithmeticRounds(*runner_);
        if (wants("matrix"))
            exercises_.matrixRounds = measureMatrixRounds(*runner_, request_.device);
        beat(stage_ = Stage::Testing);
        memory_->setCopyBandwidth(measureCopyBandwidth(*runner_));
    }

    void selfCheck() {
        runner_->meter().startTest(selfCheckId, 1);
        runner_->repeatUntilWhole([this] { proveStores(*runner_, plan_.seed); });
        runner_->repeatUntilWhole([this, proven = runner_->executor().shape()] { measure(proven); });
        loop_.emplace(plan_, *runner_, *memory_, events_, exercises_);
        const auto steps = loop_->allSteps();
        // Not all kernels have been launched yet.
        beat(stage_ = Stage::FirstLaunch);
        runner_->repeatUntilWhole([&] { proveChecks(*runner_, steps, derive(plan_.seed, 0)); });
        beat(stage_ = Stage::Testing);
        if (loop_->allSteps().empty())
            throw StartFailure(Cause::NothingSupported);
        freezes_.hasLaunchedAll = true;
        if (const auto notice = hook_ ? hook_->beginTesting(runner_->executor()) : std::nullopt)
            events_.send(*notice);
        runner_->repeatUntilWhole([this] { loop_->checkAllOnce(); });
        runner_->meter().endTest(true);
    }

    const RunRequest& request_;
    const Plan& plan_;
    EventStream& events_;
    FreezeWatch freezes_;
    Stage stage_ = Stage::FirstLaunch;
    CardFacts card_;
    ExerciseSizes exercises_;
    std::future<std::shared_ptr<SensorSource>> openingSensors_;
    std::shared_ptr<SensorSource> sensors_;
    std::shared_ptr<MemoryHook> hook_;
    std::optional<StepRunner> runner_;
    std::optional<Monitor> monitor_;
    std::optional<MemoryClaim> memory_;
    std::optional<TestLoop> loop_;
};

} // namespace

std::shared_ptr<Clock> hostClock() {
    return std::make_shared<HostClock>();
}

void runOnDevice(RunRequest request, EventStream& events, const Heartbeat& heartbeat) {
    try {
        if (request.deviceHandle != nullptr) {
            request.device = infoOfHandle(request.deviceHandle);
            events.send(startOf(request.device, request.plan));
        }
    } catch (const std::exception& failure) {
        return events.close({Ending::CouldNotStart, endingFor(failure).cause});
    }

    RunEnded end;
    {
        DeviceRun run(request, events, heartbeat);
        end = run.run();
        // A driver that has failed often hangs in the clean-up too, and the first failure tells more.
        if (end.ending == Ending::DeviceFailed) {
            run.stopMonitor();
            events.close(end);
        }
    }
    events.close(end);
}

} // namespace vrs
