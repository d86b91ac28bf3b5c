#pragma once

#include "record/events.h"

namespace vrs {

/// The events of a standard run on a 16 GiB card, with no device behind them.
struct SyntheticRun {
    double seconds = 60;
    double secondsPerTest = 0.7;
    double bytesPerSecond = 500e9;
    bool constantErrors = false;
    /// At this time one memory test is slow, hot, and finds 1,000 errors.
    std::optional<double> spikeAt;
    std::string name = "Test card";

    void play(const EventSink& sink) const;
};

} // namespace vrs
