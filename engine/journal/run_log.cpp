#include "journal/run_log.h"

#include "base/text.h"
#include "journal/journal_codec.h"

namespace vrs {

RunLog::RunLog(const fs::path& journal, std::size_t runs) : records_(runs), path_(journal) {
    try {
        std::error_code reportedByTheOpen;
        fs::create_directories(journal.parent_path(), reportedByTheOpen);
        earlierJournal_ = journal_.emplace(journal, runs).earlierJournal();
    } catch (const FileRefused&) {
        throw;
    } catch (const FileError& error) {
        giveUpJournal(error);
    }
}

void RunLog::giveUpJournal(const FileError& error) {
    journal_.reset();
    journalNotice_ = Notice{Notice::Journal, {{"path", plainText(error.file)}, {"error", plainText(error.reason)}}};
    const std::lock_guard lock(recordsMutex_);
    for (auto& record : records_)
        record.apply({0, *journalNotice_});
}

void RunLog::restart(std::size_t runs) {
    const std::lock_guard journalLock(journalMutex_);
    RunRecord empty;
    if (journalNotice_)
        empty.apply({0, *journalNotice_});
    {
        const std::lock_guard lock(recordsMutex_);
        records_.assign(runs, empty);
    }
    try {
        if (journal_)
            journal_->restart(runs);
    } catch (const FileError& error) {
        giveUpJournal(error);
    }
}

void RunLog::add(std::size_t run, const Event& event) {
    const std::lock_guard journalLock(journalMutex_);
    // The load, the power and the temperatures must outlive a power cut.
    const bool atOnce =
        records_.at(run).start.plan.findsCrashes() &&
        (std::holds_alternative<TestStarted>(event.data) || std::holds_alternative<SensorReading>(event.data));
    try {
        if (journal_ && journal_->wantsCompaction())
            journal_->compact(records());
        if (journal_)
            journal_->append(run, event, atOnce);
    } catch (const FileError& error) {
        giveUpJournal(error);
    }
    {
        const std::lock_guard lock(recordsMutex_);
        records_.at(run).apply(event);
    }
    try {
        if (!journal_ && std::holds_alternative<RunEnded>(event.data))
            writeAtomically(path_, encodeSnapshots(records()));
    } catch (const FileError&) {
        // The disk is still full, as the notice says.
    }
}

std::vector<RunRecord> RunLog::records() const {
    const std::lock_guard lock(recordsMutex_);
    return records_;
}

} // namespace vrs
