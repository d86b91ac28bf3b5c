#pragma once

#include "record/events.h"

namespace vrs {

/// What the driver is busy with. Some drivers finish building a kernel only when it is first launched.
enum class Stage { Opening, Building, FirstLaunch, Testing };

/// Called whenever the driver has made progress.
using Heartbeat = std::function<void(Stage)>;

/// Decides when a driver that has gone silent is given up.
class Watchdog {
public:
    /// A deadline of 0 is none.
    explicit Watchdog(double timeoutSeconds, double deadlineSeconds = 0)
        : timeoutSeconds_(timeoutSeconds), deadlineSeconds_(deadlineSeconds) {}

    void beat(Stage stage);
    /// Lets `seconds` pass. Returns how the run ends, if it is time to give up.
    std::optional<RunEnded> wait(double seconds, bool stopRequested);
    /// The whole seconds of silence, once there are enough to tell the user; otherwise 0.
    [[nodiscard]] double stallSeconds() const;

private:
    double timeoutSeconds_;
    double deadlineSeconds_;
    double totalSeconds_ = 0;
    double silentSeconds_ = 0;
    Stage stage_ = Stage::Opening;
};

} // namespace vrs
