#pragma once

#include "opencl/executor.h"
#include "run/event_stream.h"

namespace vrs {

/// Turns the executor's many batches into a few events a second. Errors go out at once unless they flood in.
class WorkMeter {
public:
    WorkMeter(EventStream& events, bool stopOnError) : events_(events), stopOnError_(stopOnError) {}

    void startTest(const std::string& test, std::uint64_t iteration, bool unsupported = false);
    void addWork(const BatchResult& batch);
    void addErrors(ErrorsFound errors);
    void addErrors(const PartErrors& errors);
    void addIdle(double seconds);
    void endTest(bool finished);
    [[nodiscard]] std::uint64_t errorWords() const { return errorWords_; }
    [[nodiscard]] bool hasErrors() const { return errorWords_ > 0 || hasPartErrors_; }
    /// Some drivers lose the card's contents in a suspend, so mismatches after one do not count until the next start.
    [[nodiscard]] bool suspendedSinceStart() const {
        return events_.clock().suspendedSeconds() > suspendedAtStart_ + 1;
    }

    /// Fills in how far the run has come.
    std::function<void(WorkDone&)> estimate;

private:
    void flush(bool finished);
    void afterErrors();
    void flushErrors();
    void flushIfDue();

    EventStream& events_;
    bool stopOnError_;
    /// Errors that are found between two memory tests belong to the first, but the work does not.
    std::optional<TestStarted> current_;
    bool timing_ = false;
    Work work_;
    ErrorsFound errors_;
    PartErrors partErrors_;
    bool hasPartErrors_ = false;
    double flushedAt_ = 0;
    double suspendedAtStart_ = 0;
    std::uint64_t errorWords_ = 0;
    int errorEventsSinceFlush_ = 0;
    /// Of slight errors and of gross ones, so that neither kind crowds the other out.
    std::array<std::vector<ErrorSample::Identity>, 2> samplesInTest_;
    std::size_t samplesInRun_ = 0;
};

} // namespace vrs
