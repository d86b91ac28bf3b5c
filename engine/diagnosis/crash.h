#pragma once

#include "memtests/catalogue.h"

namespace vrs {

/// How things stood when the card, its driver or the computer went down.
struct Crash {
    Load load = Load::Memory;
    /// The last that were read.
    std::optional<double> watts;
    std::optional<double> coreCelsius;
    std::optional<double> memoryCelsius;
    bool leftBus = false;
    bool atHeatLimit = false;
    /// The run before it went down under the same load.
    bool repeats = false;
};

struct LoadTrial {
    enum State { NotTried, Running, CutShort, Survived, Failed };
    static constexpr std::array stateIds{"not_tried", "running", "cut_short", "survived", "failed"};

    Load load = Load::Memory;
    State state = NotTried;
    /// Both are means.
    std::optional<double> watts;
    double bytesPerSecond = 0;
};

} // namespace vrs
