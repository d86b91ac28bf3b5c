#include "run/work_meter.h"

#include "kernels/layout.h"

#include <algorithm>
#include <bit>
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
    suspendedAtStart_ = events_.clock().suspendedSeconds();
    flushedAt_ = events_.clock().seconds();
    events_.send(*current_);
}

void WorkMeter::addWork(const BatchResult& batch) {
    if (!timing_)
        return;
    work_.bytesChecked += batch.bytesChecked;
    work_.bytesMoved += batch.bytesMoved;
    flushIfDue();
}

void WorkMeter::addErrors(ErrorsFound errors) {
    if (errors.totals.words == 0 || !current_ || suspendedSinceStart())
        return;
    errorWords_ += errors.totals.words;
    errors_.totals += errors.totals;
    for (auto& sample : errors.samples) {
        auto& ofItsKind =
            samplesInTest_.at(std::popcount(sample.expected ^ sample.actual) > kernel::SlightErrorBits ? 1 : 0);
        // A wrong word that is read again and again must leave room for errors at other places.
        const auto room = maxSamplesPerTest / (std::ranges::count(ofItsKind, sample.identity()) > 0 ? 4 : 2);
        if (ofItsKind.size() >= room || samplesInRun_ == maxSamplesPerRun)
            continue;
        ofItsKind.push_back(sample.identity());
        ++samplesInRun_;
        sample.test = current_->test;
        sample.iteration = current_->iteration;
        errors_.samples.push_back(std::move(sample));
    }
    afterErrors();
}

void WorkMeter::addErrors(const PartErrors& errors) {
    if (errors.count == 0 || !current_ || suspendedSinceStart())
        return;
    hasPartErrors_ = true;
    partErrors_.test = current_->test;
    partErrors_ += errors;
    afterErrors();
}

void WorkMeter::afterErrors() {
    if (errorEventsSinceFlush_++ < promptErrorEvents || !timing_)
        flushErrors();
    if (stopOnError_)
        events_.requestEnd({Ending::StoppedAtError});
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
    if (partErrors_.count > 0)
        events_.send(std::exchange(partErrors_, {}));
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
