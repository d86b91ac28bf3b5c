#pragma once

#include "record/record.h"

namespace vrs {

/// What a run concludes from the one before it on the same card.
struct Retest {
    enum Outcome { Cured, Unproven, StillFailing, Worse, StillClean };
    static constexpr std::array outcomeIds{"cured", "unproven", "still_failing", "worse", "still_clean"};
    /// Why a run without errors does not prove a cure.
    enum class Weakness {
        None,
        NoVerdict,
        Warning,
        SameOverclock,
        LowClock,
        Smaller,
        NoMemoryTest,
        TestLeftOut,
        Shorter,
        Cooler
    };
    enum Change { MemoryClockLowered, MemoryClockRaised, CoreClockLowered, Cooler, Hotter, Driver, Slot };
    static constexpr std::array changeIds{
        "memory_clock_lowered", "memory_clock_raised", "core_clock_lowered", "cooler", "hotter", "driver", "slot"};

    Outcome outcome = Unproven;
    Weakness weakness = Weakness::None;
    /// For TestLeftOut.
    std::string test;
    /// This run's, beside that of the record's earlier run.
    Setup setup;
    std::set<Change> changes;
    bool failedBefore = false;
};

/// What the next run on this card must know to be a retest. Empty if this run gives it nothing to conclude from.
std::optional<EarlierRun> asEarlierRun(const RunRecord& record);
/// `after` as a retest of `before`, unless they are of different cards or in the wrong order.
RunRecord asRetestOf(RunRecord after, const RunRecord& before);

} // namespace vrs
