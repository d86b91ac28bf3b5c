#pragma once

#include "record/record.h"

namespace vrs {

/// The values are the console's exit codes.
enum class Verdict { Pass = 0, ErrorsFound = 1, CouldNotTest = 2, Incomplete = 3, DeviceFailed = 4 };

Verdict verdictOf(bool errorsFound, Ending ending);
Verdict verdictOf(const RunRecord& record);
/// The card, its driver or the computer went down, whether or not errors came first.
bool endedInCrash(const RunRecord& record);
std::ptrdiff_t warningCount(const RunRecord& record);
bool hasWarnings(const RunRecord& record);
/// The verdict's value or, if `strict`, 5 for a pass with a warning.
int exitCodeOf(const RunRecord& record, bool strict);
/// The one order of runs: by verdict, then errors, then warnings, then whether a pass is partial. Higher is worse.
std::tuple<int, std::uint64_t, std::ptrdiff_t, bool> troubleOf(const RunRecord& record);
/// Needs at least one record.
const RunRecord& worstRun(const std::vector<RunRecord>& records);

/// Stable names, for JSON and CSV.
const char* verdictId(Verdict verdict);
const char* endingId(Ending ending);

} // namespace vrs
