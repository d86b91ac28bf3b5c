// The journal's lines. Each is a JSON object that ends with its own number and a checksum.
#pragma once

#include "record/record.h"

namespace vrs {

inline constexpr std::uint64_t journalFormat = 2;
inline constexpr std::string_view journalSignature = "{\"vramscope_journal\":";

// Each gives whole lines. The header is line 0, and the snapshot of run r is line r + 1.
std::string encodeHeader(std::size_t runs);
std::string encodeEvent(std::size_t run, const Event& event, std::uint64_t lineNumber);
/// A whole journal, with one line for each run.
std::string encodeSnapshots(const std::vector<RunRecord>& records);

struct JournalHeader {
    std::uint64_t format = 0;
    std::size_t runs = 0;
};

std::optional<JournalHeader> decodeHeader(std::string_view line);
/// Empty unless the line is an event, and its checksum is right.
std::optional<Event> decodeEvent(std::string_view line);

/// Folds the lines that follow a header into records, and notes what keeps them from being trusted.
class JournalFold {
public:
    explicit JournalFold(JournalHeader header) : format_(header.format), records_(header.runs) {}

    /// The last line of a file may be `unfinished`, which is no damage: the writer died, or is still writing.
    void add(std::string_view line, bool unfinished);
    std::vector<RunRecord> finish(bool stillWritten);

private:
    void apply(std::string_view line);

    std::uint64_t format_;
    std::vector<RunRecord> records_;
    std::uint64_t nextLine_ = 1;
    bool damaged_ = false;
    bool laterVersion_ = false;
    bool lastLineSkipped_ = false;
};

} // namespace vrs
