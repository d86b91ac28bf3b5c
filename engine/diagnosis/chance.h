#pragma once

#include <cstdint>

namespace vrs {

/// What luck would give less often than this may decide that a card is returned.
inline constexpr double mostChanceOfLuck = 1e-4;
/// The same for naming a part or a line, which does less harm.
inline constexpr double mostChanceOfBlame = 1e-3;

/// The chance of `hits` or more in so many tries, each of which hits with this probability.
double chanceOfAtLeast(std::uint64_t hits, std::uint64_t tries, double probability);
/// The same for events that come at random, `expected` of them on average.
double chanceOfAtLeast(std::uint64_t events, double expected);
/// In how many ways `chosen` things can be picked from `all`.
double combinations(std::uint64_t all, std::uint64_t chosen);

} // namespace vrs
