#pragma once

#include "drawn_run.h"

namespace vrs {

/// A sentence for each of the laws in docs/architecture.md that the run breaks.
std::vector<std::string> lawsBrokenBy(const Draw& draw, const DrawnRun& run);
/// Why the findings, parts, bits or places are not what the truth calls for; empty if they are.
std::string missOf(const Draw& draw, const DrawnRun& run);

/// How a card fared whose owner followed the advice, and tested again, until there was none left.
struct Score {
    /// Passed means that the card still had its fault when the advice ran out. That is never right.
    enum Outcome { Right, Wrong, Passed };
    Outcome outcome = Right;
    /// For Wrong.
    std::string miss;
    /// By any of its runs.
    std::vector<std::string> brokenLaws;
    std::vector<DrawnRun> runs;
};

/// No run has the test `without`, which shows what that test is worth. With `firstRunOnly` the advice is not followed.
Score scoreOf(Draw draw, const DeviceInfo& device, const std::string& without = {}, bool firstRunOnly = false);

} // namespace vrs
