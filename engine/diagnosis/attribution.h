#pragma once

#include "diagnosis/evidence.h"

#include <algorithm>

namespace vrs {

/// From the best to the worst.
enum class PartState { NotTested, PartlyTested, Sound, Suspect, Faulty };
inline constexpr std::array partStateIds{"not_tested", "partly_tested", "sound", "suspect", "faulty"};

struct Attribution {
    /// The gravest first.
    std::vector<Finding> findings;
    /// Those that another explains, or that rest on too little. They stay as evidence.
    std::vector<Finding> masked;
    /// In the order of Part.
    std::array<PartState, partIds.size()> parts{};

    [[nodiscard]] bool has(Finding::Code code) const { return std::ranges::count(findings, code, &Finding::code) > 0; }
    [[nodiscard]] PartState stateOf(Part part) const { return parts.at(static_cast<std::size_t>(part)); }
};

/// A wrong word has passed through a link, a cache and a compute unit as well as a memory chip. This alone decides
/// which of them is to blame. It leaves the parts that it does not blame as NotTested.
Attribution attribute(std::vector<Finding> findings, const Evidence& evidence);

} // namespace vrs
