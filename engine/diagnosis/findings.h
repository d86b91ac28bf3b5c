#pragma once

#include "record/record.h"

namespace vrs {

/// What the errors of a run are consistent with. report/finding_text.cpp puts it into words.
struct Finding {
    enum Code {
        MirroredCapacity,
        Addressing,
        DeadChannel,
        FixedCells,
        Fading,
        Link,
        ComputeUnit,
        Cache,
        LocalMemory,
        Arithmetic,
        WeakBit,
        DataLine,
        ByteLane,
        Marginal,
        SingleEvent,
        Unclear,
        FewChannels,
        AllChannels,
        WarmUp,
        EccUncorrected,
        RemappingFailed
    };
    /// The names of the codes in JSON. docs/findings.md lists them.
    static constexpr std::array ids{
        "mirrored_capacity", "addressing",      "dead_channel",    "fixed_cells", "fading",    "link",
        "compute_unit",      "cache",           "local_memory",    "arithmetic",  "weak_bit",  "data_line",
        "byte_lane",         "marginal",        "single_event",    "unclear",     "few_parts", "all_parts",
        "warm_up",           "ecc_uncorrected", "remapping_failed"};

    Code code = Unclear;
    /// The follow-up saw the same places fail again. Only then may the advice be to return or repair the card.
    bool cameBack = false;
    Values values;

    [[nodiscard]] const char* id() const { return ids.at(code); }
    /// One wrong calculation leaves the same trace as one spoilt block of memory.
    [[nodiscard]] bool mayBeCoreOrMemory() const { return code == SingleEvent && values.whole("slips") > 0; }
};

static_assert(Finding::ids.size() == Finding::RemappingFailed + 1);

/// The gravest first; empty if there are no errors.
std::vector<Finding> diagnose(const RunRecord& record);

} // namespace vrs
