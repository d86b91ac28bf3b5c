// What a result shows at a glance, in the window, the report and the shared picture alike.
#pragma once

#include "wording/facts.h"
#include "wording/verdict_text.h"

namespace vrs {

struct PartTile {
    std::string name;
    std::string state;
    std::string detail;
    Tone tone = Tone::Neutral;
};

/// Memory, link, cache, core and cooling.
std::vector<PartTile> partTiles(const RunRecord& record);
/// A few words each on what the result covers.
std::vector<std::string> coverageLabels(const RunRecord& record);

} // namespace vrs
