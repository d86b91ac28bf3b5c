#pragma once

#include <cstddef>

namespace vrs {

struct LaunchShape {
    /// A device's own limit lowers it. A group takes at most 512 vectors.
    std::size_t groupSize = 0;
    std::size_t vectorsPerItem = 0;

    bool operator==(const LaunchShape&) const = default;
};

} // namespace vrs
