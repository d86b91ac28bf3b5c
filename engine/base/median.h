#pragma once

#include <algorithm>
#include <optional>
#include <vector>

namespace vrs {

/// The upper one of an even number. One wild value does not move it.
inline std::optional<double> medianOf(std::vector<double> values) {
    std::ranges::sort(values);
    return values.empty() ? std::nullopt : std::optional(values[values.size() / 2]);
}

} // namespace vrs
