#pragma once

#include "journal/journal.h"

namespace vrs {

/// The records of the runs that were started together, and their journal. Safe to use from any thread.
class RunLog {
public:
    /// Throws FileRefused. A journal that merely cannot be written becomes a notice in each record.
    RunLog(const fs::path& journal, std::size_t runs);

    /// Where the journal that was at this path has gone.
    [[nodiscard]] const std::optional<fs::path>& earlierJournal() const { return earlierJournal_; }
    /// Starts again, with so many empty records.
    void restart(std::size_t runs);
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
    std::optional<fs::path> earlierJournal_;
    std::optional<Notice> journalNotice_;
};

} // namespace vrs
