#pragma once

#include "record/record.h"
#include "system/files.h"

#include <condition_variable>
#include <exception>
#include <iosfwd>
#include <memory>
#include <mutex>
#include <thread>

namespace vrs {

/// Appends events to a file. Every method throws FileError; call them one at a time.
class JournalWriter {
public:
    /// Past this size the events are replaced by a snapshot of what they add up to.
    static constexpr std::size_t compactionBytes = 16 * MiB;

    /// An earlier journal at `path` is kept under another name. Throws FileRefused for any other file, or one in use.
    JournalWriter(fs::path path, std::size_t runs);
    ~JournalWriter();

    [[nodiscard]] const std::optional<fs::path>& earlierJournal() const { return earlierJournal_; }
    /// Forgets all that was written, without letting go of the file.
    void restart(std::size_t runs);
    /// Returns before the event is on the disk, unless it ends a run or is to be there `atOnce`.
    void append(std::size_t run, const Event& event, bool atOnce = false);
    [[nodiscard]] bool wantsCompaction() const { return appendedBytes_ > compactionBytes; }
    void compact(const std::vector<RunRecord>& records);

private:
    void syncInBackground();

    fs::path path_;
    std::optional<fs::path> earlierJournal_;
    std::size_t appendedBytes_ = 0;
    std::uint64_t nextLine_ = 1;
    std::mutex fileMutex_;
    std::optional<AppendFile> file_;

    std::mutex syncMutex_;
    std::condition_variable syncWanted_;
    bool dirty_ = false;
    bool closing_ = false;
    std::exception_ptr syncFailure_;
    std::jthread syncThread_;
};

/// The runs of a journal, as far as it is whole. Throws FileError if it is no journal, or one of a newer format.
std::vector<RunRecord> readJournal(const fs::path& path);
std::vector<RunRecord> readJournal(std::istream& stream, const fs::path& name, bool stillWritten);

/// Quotes an error. A file's path is kept apart, so that a private report can leave it out.
Cause quotedCause(const std::exception& error);

/// Goes by what the file starts with, whatever its name.
bool isJournal(const fs::path& path);
/// Throws FileRefused if a report saved here would replace a journal.
void requireNoJournal(const fs::path& path);

} // namespace vrs
