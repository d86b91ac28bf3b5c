#pragma once

#include "system/files.h"

#include <iomanip>
#include <optional>
#include <sstream>
#include <system_error>
#include <vector>

namespace vrs {

inline std::vector<fs::path> entriesOf(const fs::path& folder) {
    std::error_code missing;
    return {fs::directory_iterator(folder, missing), fs::directory_iterator()};
}

/// The decimal or 0x number that follows `label` in a file.
inline std::optional<std::int64_t> numberIn(const fs::path& file, std::string_view label = "") {
    const auto text = readSmallFile(file);
    const auto at = text.find(label);
    std::int64_t number = 0;
    if (at == std::string::npos || !(std::istringstream(text.substr(at + label.size())) >> std::setbase(0) >> number))
        return std::nullopt;
    return number;
}

} // namespace vrs
