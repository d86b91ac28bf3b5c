#pragma once

#include "memtests/pattern.h"

#include <cmath>

namespace vrs {

/// The standard library's distributions differ from one compiler to the next.
class Dice {
public:
    explicit Dice(std::uint64_t seed) : seed_(seed) {}
    std::uint64_t next() { return derive(seed_, rolls_++); }
    unsigned below(std::uint64_t limit) { return static_cast<unsigned>(next() % limit); }
    bool oneIn(unsigned times) { return below(times) == 0; }
    double logBetween(double low, double high) { return low * std::pow(high / low, below(1000) / 999.0); }

private:
    std::uint64_t seed_;
    std::uint64_t rolls_ = 0;
};

} // namespace vrs
