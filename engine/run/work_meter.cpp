#include "run/work_meter.h"

#include <utility>

namespace vrs {
namespace {

constexpr double flushSeconds = 0.5;
// What has not been sent is lost if the driver crashes.
constexpr int promptErrorEvents = 4;

} // namespace

void WorkMeter::startTest(const std::string& test, std::uint64_t iteration, bool unsupported) {
    flushErrors();
    current_ = {test, iteration, unsupported};
    timing_ = true;
    samplesInTest_ = {};
    seenInTest_ = {};
    wrongLinesInTest_.reset();
    flushedAt_ = events_.clock().seconds();
    events_.send(current_);
}

void WorkMeter::add(const BatchResult& batch) {
    addMemoryErrors(batch.errors);
    addPartErrors(batch);
    if (batch.errors.totals.words + batch.partErrors.count > 0 &&
        (errorEventsSinceFlush_++ < promptErrorEvents || !timing_))
        flushErrors();
    if (!timing_)
        return;
    work_.bytesChecked += batch.bytesChecked;
    work_.bytesMoved += batch.bytesMoved;
    flushIfDue();
}

void WorkMeter::addMemoryErrors(const ErrorsFound& errors) {
    errorWords_ += errors.totals.words;
    errors_.totals += errors.totals;
    errors_.batches += errors.batches;
    for (auto sample : errors.samples) {
        auto& ofItsKind = samplesInTest_.at(kindOfError(sample.wrongBits()));
        if (ofItsKind >= maxSamplesPerTest / 2 || samplesInRun_ == maxSamplesPerRun)
            continue;
        // A wrong word that is read again and again must leave room for errors at other places.
        if (!seenInTest_.add(sample) && ofItsKind >= maxSamplesPerTest / 4)
            continue;
        ++ofItsKind;
        ++samplesInRun_;
        sample.test = current_.test;
        sample.iteration = current_.iteration;
        errors_.samples.push_back(std::move(sample));
    }
}

void WorkMeter::addPartErrors(const BatchResult& batch) {
    if (batch.partErrors.test.empty())
        return;
    auto& waiting = partErrors_[batch.partErrors.test] += batch.partErrors;
    if (batch.partErrors.count == 0)
        return;
    failedPartTests_.insert(batch.partErrors.test);
    waiting.events += (batch.wrongLines & ~wrongLinesInTest_).count();
    wrongLinesInTest_ |= batch.wrongLines;
}

void WorkMeter::addIdle(double seconds) {
    if (!timing_)
        return;
    work_.idleSeconds += seconds;
    flushIfDue();
}

void WorkMeter::endTest(bool finished) {
    if (std::exchange(timing_, false))
        flush(finished);
    flushErrors();
}

void WorkMeter::flushIfDue() {
    if (events_.clock().seconds() - flushedAt_ >= flushSeconds)
        flush(false);
}

void WorkMeter::flushErrors() {
    if (errors_.totals.words > 0)
        events_.send(std::exchange(errors_, {}));
    for (auto& [test, waiting] : partErrors_)
        if (waiting.count > 0)
            events_.send(std::exchange(waiting, {}));
}

void WorkMeter::flush(bool finished) {
    const double now = events_.clock().seconds();
    work_.seconds = now - std::exchange(flushedAt_, now);
    WorkDone done{.work = std::exchange(work_, {}), .finished = finished};
    if (estimate)
        estimate(done);
    flushErrors();
    errorEventsSinceFlush_ = 0;
    events_.send(done);
}

} // namespace vrs
