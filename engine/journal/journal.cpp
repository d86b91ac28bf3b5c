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

fs::path keepCopyOf(const fs::path& journal) {
    // Only a file that ends within its first line can be a journal whose header is not whole.
    if (std::ifstream stream(journal, std::ios::binary);
        !isJournal(journal) && !(looksLikeHeader(firstLine(stream)) && stream.eof()))
        throw FileRefused(journal, say("This file exists and is not a VRAMscope journal."));
    for (int number = 1;; ++number) {
        auto copy = fs::path(journal).replace_extension(std::to_string(number)) += journal.extension();
        if (std::error_code ignored; !fs::exists(copy, ignored)) {
            writeAtomically(copy, readSmallFile(journal));
            return copy;
        }
    }
}

bool holdsSomething(const fs::path& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored) && !fs::is_empty(path, ignored);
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
    if (line.starts_with("\xFF\xFE") || line.starts_with("\xFE\xFF"))
        throw FileError(
            name, say("This file is in UTF-16, and a journal is in UTF-8. Open the original, or save it as UTF-8."));
    if (line.starts_with('{'))
        throw FileError(
            name, say("This is not a VRAMscope journal. It may be a JSON report; a journal's name ends in .jsonl."));
    throw FileError(name, stream.eof() && line.empty() ? say("This is not a VRAMscope journal: it is empty.")
                                                       : say("This is not a VRAMscope journal."));
}

} // namespace

JournalWriter::JournalWriter(fs::path path, std::size_t runs) : path_(std::move(path)) {
    if (std::error_code ignored; fs::is_directory(path_, ignored))
        throw FileRefused(path_, say("It is a folder."));
    try {
        // The file is held from here on, so that two runs cannot both take it.
        file_.emplace(path_);
        if (holdsSomething(path_))
            earlierJournal_ = keepCopyOf(path_);
    } catch (const FileRefused&) {
        throw;
    } catch (const FileError& error) {
        if (holdsSomething(path_))
            throw FileRefused(path_, say("The file that is there could not be set aside. {}", error.what()));
        throw;
    }
    restart(runs);
    syncThread_ = std::jthread([this] { syncInBackground(); });
}

JournalWriter::~JournalWriter() {
    const std::lock_guard lock(syncMutex_);
    closing_ = true;
    syncWanted_.notify_one();
}

void JournalWriter::restart(std::size_t runs) {
    file_->clear();
    file_->write(encodeHeader(runs));
    nextLine_ = 1;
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

void JournalWriter::append(std::size_t run, const Event& event, bool atOnce) {
    const auto line = encodeEvent(run, event, nextLine_++);
    file_->write(line);
    appendedBytes_ += line.size();
    if (atOnce || std::holds_alternative<RunEnded>(event.data))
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
    if (std::error_code ignored; fs::is_directory(path, ignored))
        throw FileError(path, say("This folder holds no journal."));
    const bool stillWritten = AppendFile::isHeld(path);
    std::ifstream stream(path, std::ios::binary);
    if (!stream)
        throw FileError(path, std::error_code(errno, std::generic_category()));
    return readJournal(stream, path, stillWritten);
}

Cause quotedCause(const std::exception& error) {
    const auto* ofFile = dynamic_cast<const FileError*>(&error);
    return ofFile == nullptr
               ? Cause::quoting(plainText(error.what()))
               : Cause{Cause::Quoted, {{"path", plainText(ofFile->file)}, {"text", plainText(ofFile->reason)}}};
}

bool isJournal(const fs::path& path) {
    if (std::error_code ignored; !fs::is_regular_file(path, ignored))
        return false;
    std::ifstream stream(path, std::ios::binary);
    return firstLine(stream).starts_with(journalSignature);
}

void requireNoJournal(const fs::path& path) {
    if (isJournal(path))
        throw FileRefused(
            path, say("This is the journal of a run, and a report would replace it. Give the report another name."));
}

} // namespace vrs
