#pragma once

#include "run/event_stream.h"
#include "run/run.h"
#include "run/watchdog.h"

namespace vrs {

/// The real time, with suspends.
std::shared_ptr<Clock> hostClock();

/// The part of a run that calls the driver, from opening the device to releasing it. Closes `events`.
void runOnDevice(RunRequest request, EventStream& events, const Heartbeat& heartbeat);

} // namespace vrs
