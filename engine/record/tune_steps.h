#pragma once

#include "record/events.h"

namespace vrs {

/// A stretch of a tuning run at one memory clock, or between two of the user's marks.
struct TuneStep {
    std::optional<double> memoryMegahertz;
    double seconds = 0;
    /// The bandwidth in each of the latest moments, of about a second each.
    std::vector<double> speeds;
    std::uint64_t errors = 0;
    std::optional<double> celsius;
    std::optional<double> lowestCoreMegahertz;
    bool throttled = false;
    /// What the user called it, if they marked it.
    std::string label;

    bool operator==(const TuneStep&) const = default;
};

bool isSameClock(std::optional<double> a, std::optional<double> b);

/// Cuts a run into steps. The clock is read only once a second, so work waits here until the next reading has shown
/// that the clock stood still.
struct TuneSteps {
    std::vector<TuneStep> steps;
    Work waiting;
    std::uint64_t waitingErrors = 0;
    SensorReading latest;
    bool marked = false;
    std::string label;
    /// The latest reading showed a lower clock than the one before.
    bool justLowered = false;

    void add(const Work& work);
    void addErrors(std::uint64_t count);
    void add(const SensorReading& reading);
    void mark(std::string name);

    /// Adds what is waiting to the step of the latest clock.
    void settle();

    bool operator==(const TuneSteps&) const = default;

private:
    TuneStep& stepAt(std::optional<double> megahertz);
};

} // namespace vrs
