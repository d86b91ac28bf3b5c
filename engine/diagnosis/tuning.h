#pragma once

#include "diagnosis/tone.h"
#include "record/record.h"

#include <algorithm>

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
    [[nodiscard]] Tone tone() const {
        return state == Errors || state == Crashed ? Tone::Bad
               : best                              ? Tone::Good
               : state == Retrying                 ? Tone::Warning
                                                   : Tone::Neutral;
    }
};

/// Stable, for JSON.
inline const char* stateId(const JudgedStep& judged) {
    constexpr std::array ids{"steady", "errors", "retrying", "dip", "throttled", "crashed"};
    return ids.at(judged.state);
}

/// What a later test of the same card says of the clock that Tune advised.
enum class Confirmation { Open, Confirmed, AtLowerClock, Withdrawn };

/// What a run of Tune has shown. It is empty for any other run.
struct Tuning {
    /// Those that lasted long enough to judge, or had errors, in the order of time.
    std::vector<JudgedStep> steps;
    /// The best clock less a fifth of its gain over the lowest one tried, since heat and games need a margin.
    std::optional<double> clockWithMargin;
    /// The clock that was last seen is at most the best one, so that a longer test of it makes sense.
    bool atCleanClock = false;
    /// By how much that clock lies above the first step's. 0 without a sensor.
    double megahertzAboveStart = 0;
    /// The errors or the crash came only at a raised clock, and are of a kind that the memory's clock can cause.
    bool tooHigh = false;
    Confirmation confirmation = Confirmation::Open;

    /// Null if no step was clean.
    [[nodiscard]] const JudgedStep* best() const {
        const auto found = std::ranges::find(steps, true, &JudgedStep::best);
        return found == steps.end() ? nullptr : &*found;
    }
};

/// Empty for a run that neither failed nor passed for as long as Standard takes.
std::optional<LaterTest> asLaterTest(const RunRecord& record);

} // namespace vrs
