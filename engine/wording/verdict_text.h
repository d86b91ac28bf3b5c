#pragma once

#include "diagnosis/assessment.h"
#include "wording/table.h"

namespace vrs {

struct VerdictText {
    /// The verdict's name, for lists and titles.
    std::string headline;
    /// One plain sentence about the card, one thing to do, and the main reason.
    std::string answer;
    std::string action;
    std::string reason;
    /// What was tested and how the run ended.
    std::string scope;
    Tone tone = Tone::Neutral;
};

/// The scope, the findings and the notices, a paragraph each.
std::vector<std::string> evidenceOf(const RunRecord& record);
/// Also describes a run that is still going.
VerdictText verdictText(const RunRecord& record);
/// Marks a large line, if it is not about a real test of the reader's own.
std::string withOrigin(const std::string& line, const RunRecord& record);
std::string warningsText(const RunRecord& record);
/// The current memory test and the time left.
std::string progressText(const RunRecord& record);

} // namespace vrs
