#pragma once

#include "record/events.h"

namespace vrs {

/// Watches the event stream for bandwidth that is lost at steady clocks, as when the memory link retries transfers.
class SpeedWatch {
public:
    std::optional<Notice> observe(const Event& event);

private:
    struct Measurement {
        Work work;
        /// The lowest clocks seen, and whether anything else could explain lost bandwidth.
        std::optional<double> memoryMegahertz;
        std::optional<double> coreMegahertz;
        bool excused = false;
    };

    std::optional<Notice> onTestFinished();

    void noteClocks();

    SensorReading latest_;
    std::string test_;
    Measurement current_;
    std::map<std::string, Measurement> best_;
    double slowSeconds_ = 0;
    int slowTests_ = 0;
    bool warnedOfRetries_ = false;
};

} // namespace vrs
