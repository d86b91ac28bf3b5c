#pragma once

#include "diagnosis/findings.h"

namespace vrs {

struct FindingText {
    /// Stable, for programs.
    std::string id;
    std::string title;
    std::string evidence;
    std::string nextStep;
    bool cameBack = false;
    /// "reading", "writing" or "cells", for programs; empty if the follow-up could not tell.
    std::string stage;
    /// One plain sentence about the card.
    std::string answer;
};

std::vector<FindingText> findingTexts(const RunRecord& record);

} // namespace vrs
