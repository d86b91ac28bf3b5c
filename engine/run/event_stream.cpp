#include "run/event_stream.h"

#include <cmath>

namespace vrs {

void EventStream::send(EventData data) {
    const std::lock_guard lock(sinkMutex_);
    if (!sink_)
        return;
    const Event event{std::round(seconds() * 1000) / 1000, std::move(data)};
    const bool hadErrors = record_.errorCount() > 0;
    record_.apply(event);
    if (record_.start.plan.stopOnError && !hadErrors && record_.errorCount() > 0)
        requestEnd({Ending::StoppedAtError});
    secondsFrozen_ = record_.secondsFrozen;
    delivering_ = true;
    Clock delivery;
    sink_(event);
    if (auto notice = speed_.observe(event))
        sink_({event.seconds, std::move(*notice)});
    for (auto& notice : health_.observe(event))
        sink_({event.seconds, std::move(notice)});
    secondsDelivering_ = secondsDelivering_ + delivery.seconds();
    delivering_ = false;
    if (std::holds_alternative<RunEnded>(event.data))
        sink_ = nullptr;
}

void EventStream::close(const RunEnded& end) {
    requestEnd(end);
    send(end);
}

void EventStream::requestEnd(const RunEnded& reason) {
    const std::lock_guard lock(endingMutex_);
    if (endingWhileLocked().ending == Ending::Running)
        ending_ = reason;
    endRequested_ = true;
}

void EventStream::withdrawRequest() {
    const std::lock_guard lock(endingMutex_);
    ending_ = {};
    endRequested_ = false;
}

RunRecord EventStream::record() const {
    const std::lock_guard lock(sinkMutex_);
    return record_;
}

void EventStream::throwIfEndRequested() const {
    if (endRequested())
        throw EndRequested();
}

RunEnded EventStream::ending() const {
    const std::lock_guard lock(endingMutex_);
    return endingWhileLocked();
}

RunEnded EventStream::endingWhileLocked() const {
    return ending_.ending == Ending::Running && stop_.stop_requested() ? RunEnded{Ending::Stopped} : ending_;
}

} // namespace vrs
