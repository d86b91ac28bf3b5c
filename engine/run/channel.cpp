#include "run/channel.h"

#include <cmath>

namespace vrs {

void Channel::send(EventData data) {
    const std::lock_guard lock(sinkMutex_);
    if (!sink_)
        return;
    const Event event{std::round(clock_->seconds() * 1000) / 1000, std::move(data)};
    delivering_ = true;
    sink_(event);
    if (auto notice = health_.observe(event))
        sink_({event.seconds, std::move(*notice)});
    delivering_ = false;
    if (std::holds_alternative<RunEnded>(event.data))
        sink_ = nullptr;
}

void Channel::close(const RunEnded& end) {
    interrupt(end);
    send(end);
}

void Channel::interrupt(const RunEnded& reason) {
    const std::lock_guard lock(endingMutex_);
    if (endingWhileLocked().ending == Ending::Running)
        ending_ = reason;
    interrupted_ = true;
}

void Channel::throwIfInterrupted() const {
    if (interrupted())
        throw Interruption();
}

void Channel::conclude(const RunEnded& end) {
    const std::lock_guard lock(endingMutex_);
    ending_ = end;
}

RunEnded Channel::ending() const {
    const std::lock_guard lock(endingMutex_);
    return endingWhileLocked();
}

RunEnded Channel::endingWhileLocked() const {
    return ending_.ending == Ending::Running && stop_.stop_requested() ? RunEnded{Ending::Stopped} : ending_;
}

} // namespace vrs
