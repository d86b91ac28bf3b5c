#pragma once

#include "record/events.h"

namespace vrs {

/// Watches the event stream for bandwidth that is lost at steady clocks, as when the memory link retries transfers.
class RetryWatch {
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

/// The memory's own sensor may read this much above the limit: GDDR6X is rated for 110 °C.
inline constexpr double memoryHeadroomCelsius = 15;

/// Why the run must stop, if the card is too hot.
std::optional<Cause> overheating(const SensorReading& reading, double limitCelsius);

/// Removes temperatures that no working sensor gives, such as a Radeon's 511 °C. Returns the notice if there was one.
std::optional<Notice> dropImpossible(SensorReading& reading);

} // namespace vrs
