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

/// One row for each card.
Table cardsTable(const std::vector<RunRecord>& records);
/// One sentence about several cards, and the advice for the worst.
VerdictText cardsVerdict(const std::vector<RunRecord>& records);
/// One card's own verdict, which names it if there are several.
VerdictText verdictOfCard(const std::vector<RunRecord>& records, std::size_t card);

} // namespace vrs
