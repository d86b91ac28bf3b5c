#pragma once

#include "run/event_stream.h"
#include "run/run.h"
#include "run/watchdog.h"

namespace vrs {

/// The part of a run that calls the driver, from opening the device to releasing it. Concludes `events`.
void runOnDevice(RunRequest request, EventStream& events, const Heartbeat& heartbeat);

} // namespace vrs
