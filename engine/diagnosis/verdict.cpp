#include "diagnosis/verdict.h"

#include "diagnosis/gaps.h"

#include <algorithm>

namespace vrs {
Verdict verdictOf(bool errorsFound, Ending ending) {
    if (errorsFound)
        return Verdict::ErrorsFound;
    switch (ending) {
    case Ending::Completed:
        return Verdict::Pass;
    case Ending::CouldNotStart:
    case Ending::Missing:
        return Verdict::CouldNotTest;
    case Ending::DeviceFailed:
    case Ending::Hung:
    case Ending::Interrupted:
        return Verdict::DeviceFailed;
    default:
        return Verdict::Incomplete;
    }
}

Verdict verdictOf(const RunRecord& record) {
    // A full disk or a copy cuts a journal short too, so that alone says nothing against the card.
    const bool blameless = record.end.ending == Ending::Interrupted && record.stalledSeconds == 0 &&
                           !record.has(Notice::Xid) && record.tuning.steps.empty();
    return verdictOf(record.errorCount() > 0, blameless ? Ending::Missing : record.end.ending);
}

bool endedInCrash(const RunRecord& record) {
    return verdictOf(false, record.end.ending) == Verdict::DeviceFailed;
}

std::ptrdiff_t warningCount(const RunRecord& record) {
    return std::ranges::count(record.notices, Severity::Warning, [](const Notice& n) { return n.kind().severity; });
}

bool hasWarnings(const RunRecord& record) {
    return warningCount(record) > 0;
}

int exitCodeOf(const RunRecord& record, bool strict) {
    constexpr int passWithWarning = 5;
    return verdictOf(record) == Verdict::Pass && strict && hasWarnings(record) ? passWithWarning
                                                                               : static_cast<int>(verdictOf(record));
}

std::tuple<int, std::uint64_t, std::ptrdiff_t, bool> troubleOf(const RunRecord& record) {
    constexpr std::array byExitCode{0, 4, 2, 1, 3};
    return {byExitCode.at(static_cast<std::size_t>(verdictOf(record))), record.errorCount(), warningCount(record),
            verdictOf(record) == Verdict::Pass && !gapsOf(record).empty()};
}

const RunRecord& worstRun(const std::vector<RunRecord>& records) {
    return *std::ranges::max_element(records, {}, troubleOf);
}

const char* verdictId(Verdict verdict) {
    constexpr std::array ids{"pass", "errors_found", "could_not_test", "incomplete", "device_failed"};
    return ids.at(static_cast<std::size_t>(verdict));
}

const char* endingId(Ending ending) {
    return endingIds.at(static_cast<std::size_t>(ending));
}

} // namespace vrs
