#pragma once

#include "record/record.h"

namespace vrs {

/// What a cluster should do with a card's node.
enum class NodeAction { Keep, Retry, Drain };
inline constexpr std::array nodeActionIds{"keep", "retry", "drain"};

NodeAction nodeActionOf(const RunRecord& record);

} // namespace vrs
