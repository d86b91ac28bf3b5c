#pragma once

#include "journal/journal.h"

namespace vrs {

/// The records of the runs that were started together, and their journal. Safe to use from any thread.
class RunLog {
public:
    /// A journal that cannot be written becomes a notice in each record.
    RunLog(const fs::path& journal, std::size_t runs);

    void add(std::size_t run, const Event& event);
    [[nodiscard]] std::vector<RunRecord> records() const;

private:
    void giveUpJournal(const FileError& error);

    // Readers take only the second, so a slow disk never holds them up.
    std::mutex journalMutex_;
    std::optional<JournalWriter> journal_;
    mutable std::mutex recordsMutex_;
    std::vector<RunRecord> records_;
    fs::path path_;
};

} // namespace vrs
