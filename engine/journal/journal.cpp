#include "journal/journal.h"

#include "base/text.h"
#include "journal/journal_codec.h"

#include <fstream>
#include <utility>

namespace vrs {
namespace {

// Only so much is read, since a file that is no journal may have no line ends at all.
std::string firstLine(std::istream& stream) {
    std::array<char, 256> characters{};
    stream.getline(characters.data(), characters.size());
    const std::string line = characters.data();
    return line.starts_with("\xEF\xBB\xBF") ? line.substr(3) : line;
}

bool looksLikeHeader(std::string_view line) {
    return !line.empty() && (line.starts_with(journalSignature) || journalSignature.starts_with(line));
}

JournalHeader readHeader(std::istream& stream, const fs::path& name) {
    const auto line = firstLine(stream);
    const auto header = decodeHeader(line);
    if (header && header->format > journalFormat)
        throw FileError(name, say("This journal has format {}, from a newer VRAMscope; this version reads up to "
                                  "format {}. Update VRAMscope.",
                                  header->format, journalFormat));
    if (header && header->runs > 0)
        return *header;
    if (stream.eof() && looksLikeHeader(line))
        return {journalFormat, 1};
    if (line.starts_with(journalSignature))
        throw FileError(name, say("The first line of this journal is damaged."));
    throw FileError(name, stream.eof() && line.empty() ? say("This is not a VRAMscope journal: it is empty.")
                                                       : say("This is not a VRAMscope journal."));
}

} // namespace

JournalWriter::JournalWriter(fs::path path, std::size_t runs) : path_(std::move(path)) {
    file_.emplace(path_).write(encodeHeader(runs));
    syncThread_ = std::jthread([this] { syncInBackground(); });
}

JournalWriter::~JournalWriter() {
    const std::lock_guard lock(syncMutex_);
    closing_ = true;
    syncWanted_.notify_one();
}

// A sync can take longer than a memory test, so the run does not wait for it.
void JournalWriter::syncInBackground() {
    syncFolder(fs::path(path_).replace_filename("."));
    std::unique_lock lock(syncMutex_);
    while (true) {
        syncWanted_.wait(lock, [this] { return dirty_ || closing_; });
        if (!std::exchange(dirty_, false))
            return;
        lock.unlock();
        std::exception_ptr failure;
        try {
            const std::lock_guard fileLock(fileMutex_);
            if (file_)
                file_->sync();
        } catch (const FileError&) {
            failure = std::current_exception();
        }
        lock.lock();
        syncFailure_ = failure ? failure : syncFailure_;
    }
}

void JournalWriter::append(std::size_t run, const Event& event) {
    const auto line = encodeEvent(run, event, nextLine_++);
    file_->write(line);
    appendedBytes_ += line.size();
    if (std::holds_alternative<RunEnded>(event.data))
        file_->sync();
    const std::lock_guard lock(syncMutex_);
    if (syncFailure_)
        std::rethrow_exception(syncFailure_);
    if (!std::holds_alternative<WorkDone>(event.data) && !std::holds_alternative<SensorReading>(event.data)) {
        dirty_ = true;
        syncWanted_.notify_one();
    }
}

void JournalWriter::compact(const std::vector<RunRecord>& records) {
    appendedBytes_ = 0;
    if (std::error_code ignored; !fs::is_regular_file(path_, ignored))
        return;
    const auto content = encodeSnapshots(records);
    const std::lock_guard lock(fileMutex_);
    // Windows does not replace an open file.
    file_.reset();
    try {
        writeAtomically(path_, content);
        nextLine_ = records.size() + 1;
    } catch (const FileError&) {
        // The old file is whole, so the journal can go on growing until the next try.
    }
    file_.emplace(path_);
}

std::vector<RunRecord> readJournal(std::istream& stream, const fs::path& name, bool stillWritten) {
    JournalFold fold(readHeader(stream, name));
    for (std::string line; std::getline(stream, line);)
        if (line.find_first_not_of(" \t\r") != std::string::npos)
            fold.add(line, stream.eof());
    return fold.finish(stillWritten);
}

std::vector<RunRecord> readJournal(const fs::path& path) {
    const bool stillWritten = AppendFile::isHeld(path);
    std::ifstream stream(path, std::ios::binary);
    if (!stream)
        throw FileError(path, std::error_code(errno, std::generic_category()));
    return readJournal(stream, path, stillWritten);
}

std::optional<fs::path> setOldJournalAside(const fs::path& path) {
    std::error_code error;
    if (fs::is_directory(path, error))
        throw FileError(path, say("It is a folder."));
    if (!fs::is_regular_file(path, error))
        return std::nullopt;
    if (AppendFile::isHeld(path))
        throw FileError(path, say("Another run is writing this journal."));
    if (fs::is_empty(path, error))
        return std::nullopt;
    if (std::ifstream stream(path, std::ios::binary); !looksLikeHeader(firstLine(stream)))
        throw FileError(path, say("This file exists and is not a VRAMscope journal."));
    for (int number = 1;; ++number) {
        const auto aside = fs::path(path).replace_extension(std::to_string(number)) += path.extension();
        if (fs::exists(aside, error))
            continue;
        fs::rename(path, aside, error);
        if (error)
            throw FileError(path, error);
        return aside;
    }
}

} // namespace vrs
