// Two runs on one page: a card before and after its repair, or someone else's result beside one's own. The window, the
// HTML and the console all show this.
#pragma once

#include "wording/charts.h"
#include "wording/table.h"
#include "wording/verdict_text.h"

namespace vrs {

struct ComparedRun {
    /// Such as "Before", and when it ran.
    std::string title;
    /// As it would read on its own.
    VerdictText verdict;
    /// The state of each part, on one line.
    std::string parts;
    RunRecord record;
};

struct Comparison {
    std::string title;
    std::string card;
    /// The conclusion.
    VerdictText lead;
    /// Why the comparison may mislead, such as that these are two cards.
    std::string warning;
    std::array<ComparedRun, 2> runs;
    std::string note;
    /// A row whose difference matters has a tone.
    Table facts;
    /// Of Find the bad chip. It has no series if neither run had that.
    Chart curve;
};

/// Each run of the later journal, as a retest of the same card in the earlier one.
std::vector<RunRecord> asRetestsOf(std::vector<RunRecord> after, const std::vector<RunRecord>& before);
/// Sets each card of the later journal beside the same card in the earlier one, the worst first.
std::vector<Comparison> compareJournals(const std::vector<RunRecord>& before, std::vector<RunRecord> after,
                                        bool isPrivate);

} // namespace vrs
