// The result of several cards that were tested together.
#pragma once

#include "diagnosis/assessment.h"
#include "wording/table.h"
#include "wording/verdict_text.h"

namespace vrs {

/// One row for each card.
Table cardsTable(const std::vector<RunRecord>& records);
/// A count, and the advice for the worst card.
VerdictText cardsVerdict(const std::vector<RunRecord>& records);
/// One card's own verdict, which names it if there are several.
VerdictText verdictOfCard(const std::vector<RunRecord>& records, std::size_t card);
/// How many ended in each way, the worst first.
std::string outcomesText(const std::vector<Outcome>& outcomes);

/// The shortest answer, as for a row of the history or the taskbar.
std::string resultTitle(const std::vector<RunRecord>& records);

} // namespace vrs
