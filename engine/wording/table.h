#pragma once

#include "diagnosis/tone.h"

#include <optional>
#include <set>
#include <string>
#include <vector>

namespace vrs {

struct Table {
    std::vector<std::string> headings;
    std::vector<std::vector<std::string>> rows;
    /// One for each row.
    std::vector<Tone> tones;
    /// The columns that hold numbers, which are set to the right.
    std::set<std::size_t> numeric;
    /// The column that says what a row's tone means, if one does.
    std::optional<std::size_t> status;

    void add(std::vector<std::string> row, Tone tone = Tone::Neutral) {
        rows.push_back(std::move(row));
        tones.push_back(tone);
    }
};

} // namespace vrs
