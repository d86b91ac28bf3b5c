#pragma once

#include "diagnosis/assessment.h"
#include "system/files.h"

namespace vrs {

struct FleetEntry {
    /// The journal's file name without its extension: in a Slurm job, the node. Its folder too, if others share it.
    std::string journal;
    RunRecord record;
    Assessment assessment;
    /// Which of the journals it comes from, and which run of that journal it is.
    std::pair<std::size_t, std::size_t> position;
};

using Fleet = std::vector<FleetEntry>;

/// A journal that is absent or unreadable becomes a missing run.
std::vector<RunRecord> readOrMissing(const fs::path& journal);
inline bool isMissing(const RunRecord& record) {
    return record.end.ending == Ending::Missing;
}
/// Worst first. So that thousands fit in memory, a pass keeps only its totals and extremes unless it is to be `whole`.
Fleet readFleet(const std::vector<fs::path>& journals, bool whole = false);

} // namespace vrs
