#pragma once

#include "run/link_test.h"
#include "run/spoilt_tallies.h"
#include "run/work_meter.h"
#include <set>

namespace vrs {

/// Runs steps on a device. Whatever ends a call, all that the device proved has reached its destination by then.
class StepRunner {
public:
    StepRunner(const DeviceInfo& device, const SessionOptions& options, EventStream& events,
               std::function<void()> heartbeat);

    [[nodiscard]] Executor& executor() { return executor_; }
    [[nodiscard]] WorkMeter& meter() { return meter_; }
    [[nodiscard]] Clock& clock() { return events_.clock(); }
    [[nodiscard]] LinkTest& link() { return link_; }

    /// Mismatches that a reset or the driver caused never reach `to`; they end the run with a DriverFailure.
    /// `leaves` is what all memory holds afterwards, if that is known. A busy hold makes its data from `seed`.
    void run(const Steps& steps, const Destination& to, const std::optional<Pattern>& leaves = {},
             std::uint64_t seed = 0);
    /// The same, with the run's own totals as the destination. Returns how many words of the memory were wrong.
    std::uint64_t count(const Steps& steps);
    /// The same, with the result as the destination.
    BatchResult observe(const Steps& steps);
    /// Returns every mismatch unquestioned, for steps that are meant to have many.
    BatchResult observeRaw(const Steps& steps);

    /// Runs a stage until it has got through without StartAgain, and without the computer sleeping. Every launch
    /// must be part of a stage, since any batch can be lost.
    void repeatUntilWhole(const std::function<void()>& stage);
    /// Whether the computer has slept since the last stage got through.
    [[nodiscard]] bool sleptLately() const { return woke_ || slept(); }

    /// From now on, what the exercises of this test report is left out, and the run cannot pass.
    void distrust(const std::string& test);
    [[nodiscard]] bool trusts(const std::string& test) const { return !distrusted_.contains(test); }

    /// Called before each launch and during holds. It may throw an Interruption.
    using Checkpoint = std::function<void()>;
    /// Runs `work` with this checkpoint in place of the current one.
    void withCheckpoint(const Checkpoint& checkpoint, const std::function<void()>& work);
    void passCheckpoint();
    void uninterrupted(const std::function<void()>& work) {
        withCheckpoint([] {}, work);
    }

    /// How far the steps have come, by estimatedTraffic and in seconds of holding.
    struct Progress {
        double traffic = 0;
        double wait = 0;
    } progress;

private:
    [[nodiscard]] bool slept() const;
    void perform(const Steps& steps, const Destination& to, std::uint64_t seed);
    void perform(const Step& step, const Destination& to, std::uint64_t seed);
    void hold(const Wait& wait, std::uint64_t seed);
    double secondsToBurn(const Pattern& data, double rounds);
    void heatUp(const Heat& heat);
    void pulse(const Heat& heat);

    EventStream& events_;
    WorkMeter meter_;
    std::function<void()> heartbeat_;
    Checkpoint checkpoint_ = [] {};
    Destination destination_ = [](const BatchResult&) {};
    double suspendedSeconds_;
    bool woke_ = false;
    std::set<std::string> distrusted_;
    /// Solid blocks of errors have been tried once, and were the memory's own.
    bool blocksAreReal_ = false;
    double burnRounds_ = 4;
    std::uint32_t burns_ = 0;
    LinkTest link_{*this};
    Executor executor_;
    SpoiltTallies spoiltTallies_{executor_, meter_, events_};
};

} // namespace vrs
