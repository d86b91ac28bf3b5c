#pragma once

#include "record/record.h"
#include "system/files.h"

#include <functional>
#include <vector>

namespace vrs {

/// Journals here are deleted only when the user asks.
fs::path historyFolder();
/// A name in the history folder that no other run has.
fs::path newJournalPath();
/// The journals directly in a folder, by name, which in the history folder is oldest first.
std::vector<fs::path> journalsIn(const fs::path& folder);

struct FolderContents {
    std::vector<fs::path> journals;
    std::vector<fs::path> skipped;
    /// The folders that could not be read.
    std::vector<FileError> unreadable;
};

/// Goes through subfolders too. A file counts if it has a journal's extension, in any letter case, or its first line.
FolderContents searchForJournals(const fs::path& folder);

/// Of the plain passes of this preset that lie beside `latest` under our own names, deletes all but the last `kept`
/// and each card's last full one.
void prunePasses(const fs::path& latest, const std::string& preset, std::uint64_t kept);

/// Marks as someone else's each run that names no computer, and any that `isOwn` does not know.
std::vector<RunRecord> withForeignMarked(std::vector<RunRecord> records,
                                         const std::function<bool(const RunRecord&)>& isOwn = {});

/// Replaces the note of each run in a journal. Throws FileError.
void setNote(const fs::path& journal, const std::string& note);

} // namespace vrs
