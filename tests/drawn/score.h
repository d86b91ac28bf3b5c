#pragma once

#include "drawn_run.h"

namespace vrs {

struct Score {
    /// A sentence for each of the laws in docs/architecture.md that the run breaks.
    std::vector<std::string> brokenLaws;
    /// Why the findings, parts or advice are not what the truth calls for; empty if they are.
    std::string miss;
    /// Such a run is held to the laws alone.
    bool cutShort = false;
};

Score scoreOf(const Draw& draw, const DrawnRun& run);

} // namespace vrs
