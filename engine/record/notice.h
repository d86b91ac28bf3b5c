#pragma once

#include "base/values.h"

#include <array>

namespace vrs {

enum class Severity {
    Note,
    /// Something is wrong with the record of the run, which says nothing about the card.
    Caveat,
    /// Makes a pass "a pass with a warning".
    Warning,
};

/// Something that a reader of the result should know. wording/notice_text.cpp puts it into words.
struct Notice {
    enum Code {
        SystemRam,
        Suspended,
        Journal,
        Damaged,
        LaterVersion,
        Simulated,
        PlatformUnreadable,
        FitsCache,
        LowCoverage,
        Spilled,
        AllSlow,
        EccCorrected,
        RemappingFailed,
        BusRetries,
        CardMissing,
        SmallBar,
        SensorFault,
        ComputeClock,
        RemapPending,
        ManyRemappedRows,
        OnChipEcc,
        PcieReplays,
        HeatThrottled,
        MemoryHot,
        Xid,
        NarrowLink,
        SlowLink,
        PowerBrake,
        NeedsReset,
        ManyRetiredPages,
        RecordCorrupt,
        EarlierEcc,
        NoTemperature,
        OtherProgram,
        SmallPageFile,
        CountersSpoilt
    };
    /// The names of the codes in JSON and in the journal. docs/console.md lists them.
    static constexpr std::array ids{
        "system_ram",     "suspended",           "journal",          "damaged",       "later_version",
        "simulated",      "platform_unreadable", "fits_cache",       "low_coverage",  "spilled",
        "all_slow",       "ecc_corrected",       "remapping_failed", "link_retries",  "card_missing",
        "small_bar",      "sensor_fault",        "compute_clock",    "remap_pending", "many_remapped_rows",
        "on_chip_ecc",    "pcie_replays",        "heat_throttled",   "memory_hot",    "xid",
        "narrow_link",    "slow_link",           "power_brake",      "needs_reset",   "many_retired_pages",
        "record_corrupt", "earlier_ecc",         "no_temperature",   "other_program", "small_page_file",
        "counters_spoilt"};

    Code code = SystemRam;
    Values values;

    [[nodiscard]] const char* id() const { return ids.at(code); }
    [[nodiscard]] Severity severity() const {
        switch (code) {
        case SystemRam:
        case SensorFault:
        case ComputeClock:
        case NarrowLink:
        case SlowLink:
        case NoTemperature:
        case Suspended:
        case CountersSpoilt:
            return Severity::Note;
        case Journal:
        case LaterVersion:
            return Severity::Caveat;
        default:
            return Severity::Warning;
        }
    }
    [[nodiscard]] bool isFlagged() const { return severity() != Severity::Note; }
    bool operator==(const Notice&) const = default;
};
static_assert(Notice::ids.size() == Notice::CountersSpoilt + 1);

} // namespace vrs
