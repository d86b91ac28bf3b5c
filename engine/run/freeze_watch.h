#pragma once

#include "base/awake_clock.h"
#include "run/event_stream.h"
#include "run/watchdog.h"

namespace vrs {

/// Passes heartbeats on, and notices from the gaps between them that the driver had frozen. It runs beside the driver,
/// so a stopped process, a sleep or a slow receiver of events is no gap to it.
class FreezeWatch {
public:
    FreezeWatch(const Heartbeat& heartbeat, EventStream& events) : heartbeat_(heartbeat), events_(events) {}

    /// Returns for how long the driver had been frozen, which is 0 nearly always.
    double beat(Stage stage);

    /// Until this is set, a driver may still be compiling a kernel at its first launch.
    bool hasLaunchedAll = false;

private:
    [[nodiscard]] double now() { return clock_.seconds() - events_.secondsDelivering(); }

    const Heartbeat& heartbeat_;
    EventStream& events_;
    AwakeClock clock_;
    Stage stage_ = Stage::Opening;
    double beatAt_ = 0;
};

} // namespace vrs
