#pragma once

#include "run/channel.h"
#include "run/run.h"
#include "run/watchdog.h"

namespace vrs {

/// The part of a run that calls the driver, from opening the device to releasing it. Concludes the channel.
void runOnDevice(RunRequest request, Channel& channel, const Heartbeat& heartbeat);

} // namespace vrs
