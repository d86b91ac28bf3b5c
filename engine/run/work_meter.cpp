#include "run/work_meter.h"

#include <utility>

namespace vrs {

void WorkMeter::startTest(const std::string& test, std::uint64_t iteration) {
    current_ = {test, iteration};
    testHasErrors_ = false;
    samplesInTest_ = 0;
    suspendedAtStart_ = events_.clock().suspendedSeconds();
    flushedAt_ = events_.clock().seconds();
    events_.send(*current_);
}

void WorkMeter::add(BatchResult batch) {
    // Between memory tests, nothing is checked.
    if (!current_)
        return;
    work_.bytesChecked += batch.bytesChecked;
    work_.bytesMoved += batch.bytesMoved;
    if (intercept)
        intercept(batch.errors);
    addErrors(std::move(batch.errors));
    flushIfDue();
}

void WorkMeter::addErrors(ErrorsFound errors) {
    if (errors.totals.words == 0 || suspendedSinceStart())
        return;
    errors_.totals += errors.totals;
    for (auto& sample : errors.samples) {
        if (samplesInTest_ == maxSamplesPerTest || samplesInRun_ == maxSamplesPerRun)
            break;
        ++samplesInTest_;
        ++samplesInRun_;
        sample.test = current_->test;
        sample.iteration = current_->iteration;
        errors_.samples.push_back(std::move(sample));
    }
    if (!std::exchange(testHasErrors_, true))
        flushErrors();
    if (stopOnError_)
        events_.requestEnd({Ending::StoppedAtError});
}

void WorkMeter::addIdle(double seconds) {
    work_.idleSeconds += seconds;
    flushIfDue();
}

void WorkMeter::endTest(bool finished) {
    if (current_)
        flush(finished);
    current_.reset();
}

void WorkMeter::flushIfDue() {
    if (events_.clock().seconds() - flushedAt_ >= 0.5)
        flush(false);
}

void WorkMeter::flushErrors() {
    if (errors_.totals.words > 0)
        events_.send(std::exchange(errors_, {}));
}

void WorkMeter::flush(bool finished) {
    const double now = events_.clock().seconds();
    work_.seconds = now - std::exchange(flushedAt_, now);
    WorkDone done{.work = std::exchange(work_, {}), .finished = finished};
    if (estimate)
        estimate(done);
    flushErrors();
    events_.send(done);
}

} // namespace vrs
