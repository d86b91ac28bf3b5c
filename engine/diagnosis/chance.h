#pragma once

#include <cstdint>

namespace vrs {

/// The chance of `hits` or more in so many tries, each of which hits with this probability.
double chanceOfAtLeast(std::uint64_t hits, std::uint64_t tries, double probability);
/// In how many ways `chosen` things can be picked from `all`.
double combinations(std::uint64_t all, std::uint64_t chosen);

} // namespace vrs
