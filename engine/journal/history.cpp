#include "journal/history.h"

#include "base/text.h"
#include "diagnosis/assessment.h"
#include "journal/journal.h"
#include "journal/journal_codec.h"
#include "system/host.h"

#include <fmt/chrono.h>

#include <algorithm>
#include <random>
#include <regex>
#include <set>

namespace vrs {

fs::path historyFolder() {
    return dataFolder() / "journals";
}

fs::path newJournalPath() {
    using namespace std::chrono;
    const auto now = system_clock::now();
    return historyFolder() /
           fmt::format("{:%Y%m%d-%H%M%S}.{:03}-{:08x}.jsonl", fmt::gmtime(system_clock::to_time_t(now)),
                       duration_cast<milliseconds>(now.time_since_epoch()).count() % 1000, std::random_device()());
}

std::vector<fs::path> journalsIn(const fs::path& folder) {
    std::error_code missing;
    std::vector<fs::path> paths{fs::directory_iterator(folder, missing), fs::directory_iterator()};
    std::erase_if(paths, [](const fs::path& path) { return path.extension() != ".jsonl"; });
    std::ranges::sort(paths);
    return paths;
}

FolderContents searchForJournals(const fs::path& folder) {
    FolderContents found;
    for (std::vector folders{folder}; !folders.empty();) {
        const auto next = folders.back();
        folders.pop_back();
        std::error_code error;
        for (fs::directory_iterator entry(next, error); entry != fs::directory_iterator(); entry.increment(error)) {
            std::error_code unknown;
            const bool isFolder = entry->is_directory(unknown) && !entry->is_symlink(unknown);
            const bool journal = folded(textOf(entry->path().extension())) == ".jsonl" || isJournal(entry->path());
            (isFolder ? folders : journal ? found.journals : found.skipped).push_back(entry->path());
        }
        if (error)
            found.unreadable.emplace_back(next, error);
    }
    std::ranges::sort(found.journals);
    std::ranges::sort(found.skipped);
    return found;
}

void prunePasses(const fs::path& latest, const std::string& preset, std::uint64_t kept) {
    static const std::regex ownName(R"(\d{8}-\d{6}\.\d{3}-[0-9a-f]{8}\.jsonl)");
    // The latest counts as the newest even if the clock has gone back.
    auto journals = journalsIn(latest.parent_path());
    std::ranges::stable_sort(journals, {}, [&](const fs::path& journal) { return journal == latest; });
    std::set<std::string> passedInFull;
    for (std::uint64_t passes = 0; !journals.empty(); journals.pop_back()) {
        try {
            if (!std::regex_match(textOf(journals.back().filename()), ownName))
                continue;
            bool plain = true;
            std::set<std::string> cards;
            for (const auto& run : readJournal(journals.back())) {
                const auto assessment = assess(run);
                plain = plain && run.start.plan.preset == preset && assessment.verdict == Verdict::Pass &&
                        run.start.plan.note.empty() && !run.simulated() &&
                        std::ranges::none_of(assessment.notices, &Notice::isFlagged);
                if (assessment.gaps.empty())
                    cards.insert(run.start.device.uuid.empty() ? cardName(run.start.device) : run.start.device.uuid);
            }
            if (!plain)
                continue;
            // Neither partial passes nor those of other cards may push out a card's last full one.
            const bool lastFull = !std::ranges::includes(passedInFull, cards);
            passedInFull.merge(cards);
            if (std::error_code ignored; ++passes > kept && !lastFull)
                fs::remove(journals.back(), ignored);
        } catch (const FileError&) {
            // What cannot be read is not known to be a pass.
        }
    }
}

std::vector<RunRecord> withForeignMarked(std::vector<RunRecord> records,
                                         const std::function<bool(const RunRecord&)>& isOwn) {
    for (auto& record : records)
        if (record.isAnonymous() || (isOwn && !isOwn(record)))
            record.apply({0, Notice{Notice::Foreign}});
    return records;
}

void setNote(const fs::path& journal, const std::string& note) {
    auto records = readJournal(journal);
    for (auto& record : records) {
        // Rewriting it would lose the lines that could not be read.
        if (record.running() || record.has(Notice::Damaged) || record.has(Notice::LaterVersion))
            throw FileRefused(journal, say("It is in use, damaged, or from a later version, so it is left as it is."));
        record.start.plan.note = note;
    }
    writeAtomically(journal, encodeSnapshots(records));
}

} // namespace vrs
