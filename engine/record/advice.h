#pragma once

#include <array>
#include <cstddef>

namespace vrs {

/// The kind of thing to do. docs/findings.md says when each is given.
enum class Advice { None, TestMore, LowerClock, CheckCooling, Reseat, Replace, FixComputer, CheckPower };
inline constexpr std::array adviceIds{"none",   "test_more", "lower_clock",  "check_cooling",
                                      "reseat", "replace",   "fix_computer", "check_power"};
inline const char* adviceId(Advice advice) {
    return adviceIds.at(static_cast<std::size_t>(advice));
}

/// What a cluster should do with a card's node.
enum class NodeAction { Keep, Retry, Drain };
inline constexpr std::array nodeActionIds{"keep", "retry", "drain"};

} // namespace vrs
