#pragma once

#include "record/record.h"

namespace vrs {

inline constexpr std::uint64_t journalFormat = 1;
inline constexpr std::string_view journalSignature = "{\"vramscope_journal\":";

// Each gives one line, with its line end.
std::string encodeHeader(std::size_t runs);
std::string encodeEvent(std::size_t run, const Event& event);
/// A whole journal, with one line for each run.
std::string encodeSnapshots(const std::vector<RunRecord>& records);

struct JournalHeader {
    std::uint64_t format = 0;
    std::size_t runs = 0;
};

std::optional<JournalHeader> decodeHeader(std::string_view line);
/// Folds the line into its run. False, with nothing changed, if the line is damaged.
bool applyLine(std::string_view line, std::vector<RunRecord>& records);

} // namespace vrs
