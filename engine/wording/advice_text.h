#pragma once

#include "diagnosis/assessment.h"

namespace vrs {

/// For a run with errors: one plain sentence about the card.
std::string faultText(const Assessment& assessment, const RunRecord& record);
/// The one thing to do.
std::string actionText(const Assessment& assessment, const RunRecord& record);
/// Whether the card is overclocked, and by how much; empty if that is not known.
std::string clocksText(const Conditions& conditions);

} // namespace vrs
