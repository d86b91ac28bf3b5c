#pragma once

#include "record/record.h"
#include "system/files.h"

namespace vrs {

struct FleetEntry {
    /// The journal's file name without its extension: in a Slurm job, the node.
    std::string journal;
    RunRecord record;
    /// This card's bandwidth over the median of its model, if there are others of it.
    std::optional<double> shareOfPeers;
    /// Which of the journals it comes from, and which run of that journal it is.
    std::pair<std::size_t, std::size_t> position;

    [[nodiscard]] bool slow() const { return shareOfPeers.value_or(1) < 0.8; }
};

using Fleet = std::vector<FleetEntry>;

/// A journal that is absent or unreadable becomes a missing run.
std::vector<RunRecord> readOrMissing(const fs::path& journal);
/// Worst first. So that thousands fit in memory, a pass keeps only its totals and extremes unless it is to be `whole`.
Fleet readFleet(const std::vector<fs::path>& journals, bool whole = false);

} // namespace vrs
