#pragma once

#include <chrono>

namespace vrs {

/// By how much sleepBriefly may outlast what it is asked for.
std::chrono::microseconds latenessOfTimer();

/// Ends on time even where the system's timer ticks only every 16 ms: it sleeps as much as it safely can, and spins for
/// the rest.
void sleepPrecisely(std::chrono::microseconds duration);

} // namespace vrs
