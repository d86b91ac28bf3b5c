#pragma once

#include "record/record.h"

namespace vrs {

struct JudgedStep {
    enum State {
        /// Bandwidth has followed the clock.
        Steady,
        Errors,
        /// It has not, as when the memory's link is repeating transfers.
        Retrying,
        /// It has not, but does again at a higher clock.
        Dip,
        /// It has not, but the core was held back.
        Throttled,
        /// The card or its driver went down at this clock.
        Crashed
    };

    TuneStep step;
    double bytesPerSecond = 0;
    /// Counted from 1, in the order of time.
    std::size_t number = 0;
    /// Against what the steps below it promise for its clock.
    double share = 1;
    State state = Steady;
    /// The fastest steady step below all that went wrong.
    bool best = false;

    [[nodiscard]] bool isTooHigh() const { return state == Errors || state == Retrying || state == Crashed; }
};

/// By how much the clock that is set lies above the first step's. 0 without a sensor.
double megahertzAboveStart(const RunRecord& record);

/// Stable, for JSON.
const char* stateId(const JudgedStep& judged);

/// The best clock less a fifth of its gain over the lowest one tried, since heat and games need a margin.
std::optional<double> clockWithMargin(const std::vector<JudgedStep>& steps);
/// Whether the clock that was last seen is at most the best one, so that a longer test of it makes sense.
bool isAtCleanClock(const RunRecord& record);

/// The steps that lasted long enough to judge, or had errors, in the order of time.
std::vector<JudgedStep> judgeSteps(const RunRecord& record);

} // namespace vrs
