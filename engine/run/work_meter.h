#pragma once

#include "opencl/batch_result.h"
#include "run/event_stream.h"

namespace vrs {

/// The one way in for errors. It turns many batches into a few events a second; errors go out at once unless they
/// flood in.
class WorkMeter {
public:
    explicit WorkMeter(EventStream& events) : events_(events) {}

    void startTest(const std::string& test, std::uint64_t iteration, bool unsupported = false);
    void add(const BatchResult& batch);
    [[nodiscard]] Destination destination() { return std::bind_front(&WorkMeter::add, this); }
    void addIdle(double seconds);
    void endTest(bool finished);
    [[nodiscard]] bool hasBegun() const { return !current_.test.empty(); }
    [[nodiscard]] std::uint64_t errorWords() const { return errorWords_; }
    [[nodiscard]] bool hasErrors() const { return errorWords_ > 0 || !failedPartTests_.empty(); }
    [[nodiscard]] bool hasPartErrorsIn(const std::string& test) const { return failedPartTests_.contains(test); }

    /// Fills in how far the run has come.
    std::function<void(WorkDone&)> estimate;

private:
    void addMemoryErrors(const ErrorsFound& errors);
    void addPartErrors(const BatchResult& batch);
    void flush(bool finished);
    void flushErrors();
    void flushIfDue();

    EventStream& events_;
    /// Errors that are found between two memory tests belong to the first, but the work does not.
    TestStarted current_;
    bool timing_ = false;
    Work work_;
    ErrorsFound errors_;
    /// By test. One with no errors waits here with its comparisons.
    std::map<std::string, PartErrors> partErrors_;
    std::set<std::string> failedPartTests_;
    WrongLines wrongLinesInTest_;
    double flushedAt_ = 0;
    std::uint64_t errorWords_ = 0;
    int errorEventsSinceFlush_ = 0;
    /// Of slight errors and of gross ones, so that neither kind crowds the other out.
    std::array<std::size_t, 2> samplesInTest_{};
    SeenErrors seenInTest_;
    std::size_t samplesInRun_ = 0;
};

} // namespace vrs
