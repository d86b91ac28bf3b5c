#pragma once

#include <functional>

namespace vrs {

enum class Supervision { Finished, Hung, Abandoned };

using Heartbeat = std::function<void()>;

/// Runs `job` on a thread of its own, since no OpenCL call can be cancelled. Gives that thread up if the heartbeat
/// stops for `timeoutSeconds`, or if the job outlasts a request to stop; so `job` must own all that it uses.
/// Time during which `excused` is true does not count as silence.
Supervision supervise(std::function<void(const Heartbeat&)> job, double timeoutSeconds,
                      const std::function<bool()>& stopRequested, const std::function<bool()>& excused = nullptr);

} // namespace vrs
