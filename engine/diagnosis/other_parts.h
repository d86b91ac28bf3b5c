#pragma once

#include "diagnosis/findings.h"
#include "memtests/catalogue.h"

namespace vrs {

/// A wrong word has passed through a link, a cache and a compute unit as well as a memory chip. Adds the findings
/// about those, and removes the findings about the memory that they explain.
void explainOtherParts(const RunRecord& record, std::vector<Finding>& findings);

enum class PartState { NotTested, Sound, Faulty };
inline constexpr std::array partStateIds{"not_tested", "sound", "faulty"};

/// In the order of Part.
std::array<PartState, partIds.size()> partStates(const RunRecord& record);

} // namespace vrs
