#pragma once

#include "base/clock.h"
#include "record/record.h"
#include "watch/health_watch.h"
#include "watch/speed_watch.h"

#include <atomic>
#include <exception>
#include <memory>
#include <mutex>
#include <stop_token>

namespace vrs {

/// Unwinds steps that are in good order, but should not go on.
struct Interruption : std::exception {};
/// The run has been told to end.
struct EndRequested : Interruption {};
/// The memory does not hold what the current stage wrote, or soon will not, so that stage must begin anew.
struct StartAgain : Interruption {};

/// What the threads of one run share. It outlives the call of runPlan if one of them is stuck in a driver.
class EventStream {
public:
    EventStream(EventSink sink, std::shared_ptr<Clock> clock, std::stop_token stop = {})
        : sink_(std::move(sink)), clock_(std::move(clock)), stop_(std::move(stop)) {}

    [[nodiscard]] Clock& clock() const { return *clock_; }

    /// Building the kernels is not part of the run, so its time stays at 0 until this is called.
    void startClock() { startSeconds_ = clock_->seconds(); }
    [[nodiscard]] double seconds() const { return startSeconds_ < 0 ? 0 : clock_->seconds() - startSeconds_; }

    /// Without the time in which the driver was frozen, so that a timed run makes that up.
    [[nodiscard]] double secondsAtWork() const { return seconds() - secondsFrozen_; }

    /// Does nothing once the run has ended.
    void send(EventData data);
    void close(const RunEnded& end);
    /// All that has been sent.
    [[nodiscard]] RunRecord record() const;
    /// True while the receiver holds a thread up, which is not the driver's fault.
    [[nodiscard]] bool delivering() const { return delivering_; }
    /// For how long it has done so in all.
    [[nodiscard]] double secondsDelivering() const { return secondsDelivering_; }

    /// Asks the run to end. The first reason stands, and the stop token is one.
    void requestEnd(const RunEnded& reason);
    [[nodiscard]] bool endRequested() const { return endRequested_ || stop_.stop_requested(); }
    void throwIfEndRequested() const;

    [[nodiscard]] RunEnded ending() const;
    /// Lets the run go on for a while after requestEnd. It does not undo the stop token.
    void withdrawRequest();

    /// Set from outside, to make a run that has errors focus on them at once.
    std::atomic<bool> focusRequested = false;

private:
    [[nodiscard]] RunEnded endingWhileLocked() const;

    mutable std::mutex sinkMutex_;
    RunRecord record_;
    EventSink sink_;
    SpeedWatch speed_;
    HealthWatch health_;
    std::shared_ptr<Clock> clock_;
    std::atomic<double> startSeconds_ = -1;
    std::atomic<bool> delivering_ = false;
    std::atomic<double> secondsDelivering_ = 0;
    std::atomic<double> secondsFrozen_ = 0;

    mutable std::mutex endingMutex_;
    RunEnded ending_;
    std::stop_token stop_;
    std::atomic<bool> endRequested_ = false;
};

} // namespace vrs
