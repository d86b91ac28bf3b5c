#pragma once

#include "diagnosis/assessment.h"

namespace vrs {

struct FindingText {
    std::string title;
    std::string evidence;
    /// "reading", "writing" or "cells", for programs; empty if the follow-up could not tell.
    std::string stage;
};

FindingText findingText(const Finding& finding, const Assessment& assessment, const RunRecord& record);
/// What a masked finding rests on; empty where the other findings say as much.
std::string maskedText(const Finding& finding, const Assessment& assessment);

} // namespace vrs
