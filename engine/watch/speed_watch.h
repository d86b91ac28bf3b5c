#pragma once

#include "record/events.h"

namespace vrs {

/// A sound card moves 80 to 92% of its bus's peak.
inline constexpr double leastNormalShareOfPeak = 0.7;
/// The peak of the card's bus at this memory clock, in bytes a second; 0 if it is unknown.
double peakAt(std::optional<double> megahertz, const CardFacts& card);

/// Watches the event stream for bandwidth that is lost: to another program, or else at steady clocks, as when the
/// memory link retries transfers.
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
        std::optional<std::string> otherProgram;
    };

    std::optional<Notice> onTestFinished();

    std::optional<Notice> judgeSharing(double share, bool clocksSteady);
    void noteClocks();

    /// Memory that the computer shares, a simulated fault, and copies of the tally slow a run for reasons of their own.
    bool judges_ = true;
    CardFacts card_;
    std::uint64_t bytesTested_ = 0;
    SensorReading latest_;
    std::string test_;
    Measurement current_;
    std::map<std::string, Measurement> best_;
    double slowSeconds_ = 0;
    int slowTests_ = 0;
    double sharedSeconds_ = 0;
    bool warned_ = false;
};

} // namespace vrs
