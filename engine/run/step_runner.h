#pragma once

#include "run/link_test.h"
#include "run/work_meter.h"

namespace vrs {

/// Runs steps on a device, and decides which of the mismatches that come back count as errors of the memory.
class StepRunner {
public:
    StepRunner(const DeviceInfo& device, const SessionOptions& options, WorkMeter& meter, Clock& clock,
               std::function<void()> heartbeat);

    [[nodiscard]] Executor& executor() { return executor_; }
    [[nodiscard]] WorkMeter& meter() { return meter_; }
    [[nodiscard]] Clock& clock() { return clock_; }
    [[nodiscard]] LinkTest& link() { return link_; }

    /// Runs the steps to their end, and gives their errors to the meter. A busy hold makes its data from `seed`.
    void run(const Steps& steps, std::uint64_t seed);
    /// The same, but returns the errors and does not count them.
    BatchResult runAside(const Steps& steps);
    /// Takes in the result of some work, as one of those two is meant to.
    void count(BatchResult batch);
    /// After EndRequested: collects what was in flight, which may hold errors. Clears `mustEnd`.
    void finishInFlight();
    /// After any other exception: counts the errors that can still be proved.
    void salvage();

    /// What all memory holds, if that is known. Steps that are run aside leave it unknown.
    std::optional<Pattern> contents;
    /// Asked before each launch and during holds. If it says yes, EndRequested is thrown.
    std::function<bool()> mustEnd;
    bool countsWork = true;
    /// Sees each batch of runAside as it comes.
    std::function<void(const BatchResult&)> onAside;
    /// How far the counted steps have come, by estimatedTraffic and in seconds of holding.
    double trafficDone = 0;
    double waitDone = 0;

private:
    void throwIfMustEnd() const;
    void perform(const Steps& steps, std::uint64_t seed);
    void hold(const Wait& wait, std::uint64_t seed);
    void heatUp(const Heat& heat);
    void judgeHeldErrors();
    [[nodiscard]] bool ignoresWrites(std::uint64_t offset, const Pattern& data);

    WorkMeter& meter_;
    Clock& clock_;
    std::function<void()> heartbeat_;
    std::optional<BatchResult> aside_;
    /// A solid block of errors may be a reset or a driver's fault, so it waits here until that has been tried.
    std::optional<BatchResult> held_;
    bool blanketsAreReal_ = false;
    double burnRounds_ = 4;
    LinkTest link_{*this};
    Executor executor_;
};

} // namespace vrs
