#pragma once

#include "record/events.h"

namespace vrs {

/// Watches the event stream for trouble that causes no wrong word: corrected ECC errors and link retries.
class HealthWatch {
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

    std::optional<Notice> onReading(const SensorReading& reading);
    std::optional<Notice> onTestFinished();
    void noteClocks();

    SensorReading latest_;
    std::optional<std::uint64_t> firstCorrected_;
    std::uint64_t reportedCorrected_ = 0;
    std::string test_;
    Measurement current_;
    std::map<std::string, Measurement> best_;
    double slowSeconds_ = 0;
    int slowTests_ = 0;
    bool warnedOfRetries_ = false;
    bool warnedOfRemapping_ = false;
};

/// The memory's own sensor may read this much above the limit: GDDR6X is rated for 110 °C.
inline constexpr double memoryHeadroomCelsius = 15;

/// Why the run must stop, if the card is too hot.
std::optional<std::string> overheating(const SensorReading& reading, double limitCelsius);

} // namespace vrs
