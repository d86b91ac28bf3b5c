#pragma once

#include "base/values.h"
#include "record/advice.h"

#include <algorithm>
#include <array>

namespace vrs {

enum class Severity {
    Note,
    /// Something is wrong with the record of the run, which says nothing about the card.
    Caveat,
    /// Makes a pass "a pass with a warning".
    Warning,
};

struct NoticeKind;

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
        CountersSpoilt,
        HiddenHeat,
        HotSpot,
        CorePinned,
        ClockFell,
        LowBandwidth,
        Froze,
        SensorLost,
        SensorLostHot,
        OlderChip,
        TestUnproved,
        Foreign
    };

    Code code = SystemRam;
    Values values;

    [[nodiscard]] const struct NoticeKind& kind() const;
    [[nodiscard]] const char* id() const;
    /// A caveat or a warning, which every output must show.
    [[nodiscard]] bool isFlagged() const;
    bool operator==(const Notice&) const = default;
};

struct NoticeKind {
    Notice::Code code;
    /// Its name in JSON and in the journal. docs/console.md lists them.
    const char* id;
    Severity severity;
    /// For a pass whose gravest warning this is.
    Advice advice;
    NodeAction nodeAction;
};

/// In the order of Notice::Code.
inline constexpr auto noticeKinds = std::to_array<NoticeKind>({
    {Notice::SystemRam, "system_ram", Severity::Note, Advice::None, NodeAction::Keep},
    {Notice::Suspended, "suspended", Severity::Note, Advice::None, NodeAction::Keep},
    {Notice::Journal, "journal", Severity::Caveat, Advice::None, NodeAction::Keep},
    {Notice::Damaged, "damaged", Severity::Warning, Advice::TestMore, NodeAction::Keep},
    {Notice::LaterVersion, "later_version", Severity::Caveat, Advice::None, NodeAction::Keep},
    {Notice::Simulated, "simulated", Severity::Warning, Advice::TestMore, NodeAction::Keep},
    {Notice::PlatformUnreadable, "platform_unreadable", Severity::Warning, Advice::FixComputer, NodeAction::Keep},
    {Notice::FitsCache, "fits_cache", Severity::Warning, Advice::TestMore, NodeAction::Keep},
    {Notice::LowCoverage, "low_coverage", Severity::Warning, Advice::FixComputer, NodeAction::Keep},
    {Notice::Spilled, "spilled", Severity::Warning, Advice::FixComputer, NodeAction::Keep},
    {Notice::AllSlow, "all_slow", Severity::Warning, Advice::FixComputer, NodeAction::Keep},
    {Notice::EccCorrected, "ecc_corrected", Severity::Warning, Advice::TestMore, NodeAction::Keep},
    {Notice::RemappingFailed, "remapping_failed", Severity::Warning, Advice::Replace, NodeAction::Drain},
    {Notice::BusRetries, "link_retries", Severity::Warning, Advice::TestMore, NodeAction::Keep},
    {Notice::CardMissing, "card_missing", Severity::Warning, Advice::FixComputer, NodeAction::Keep},
    {Notice::SmallBar, "small_bar", Severity::Warning, Advice::FixComputer, NodeAction::Keep},
    {Notice::SensorFault, "sensor_fault", Severity::Note, Advice::None, NodeAction::Keep},
    {Notice::ComputeClock, "compute_clock", Severity::Note, Advice::None, NodeAction::Keep},
    {Notice::RemapPending, "remap_pending", Severity::Warning, Advice::FixComputer, NodeAction::Drain},
    {Notice::ManyRemappedRows, "many_remapped_rows", Severity::Warning, Advice::TestMore, NodeAction::Keep},
    {Notice::OnChipEcc, "on_chip_ecc", Severity::Warning, Advice::Replace, NodeAction::Drain},
    {Notice::PcieReplays, "pcie_replays", Severity::Warning, Advice::Reseat, NodeAction::Keep},
    {Notice::HeatThrottled, "heat_throttled", Severity::Warning, Advice::CheckCooling, NodeAction::Keep},
    {Notice::MemoryHot, "memory_hot", Severity::Warning, Advice::CheckCooling, NodeAction::Keep},
    // Only an Xid that is about the card drains its node.
    {Notice::Xid, "xid", Severity::Warning, Advice::FixComputer, NodeAction::Drain},
    {Notice::NarrowLink, "narrow_link", Severity::Note, Advice::None, NodeAction::Keep},
    {Notice::SlowLink, "slow_link", Severity::Note, Advice::None, NodeAction::Keep},
    {Notice::PowerBrake, "power_brake", Severity::Warning, Advice::CheckPower, NodeAction::Keep},
    {Notice::NeedsReset, "needs_reset", Severity::Warning, Advice::FixComputer, NodeAction::Drain},
    {Notice::ManyRetiredPages, "many_retired_pages", Severity::Warning, Advice::Replace, NodeAction::Drain},
    {Notice::RecordCorrupt, "record_corrupt", Severity::Warning, Advice::Replace, NodeAction::Drain},
    {Notice::EarlierEcc, "earlier_ecc", Severity::Warning, Advice::FixComputer, NodeAction::Drain},
    {Notice::NoTemperature, "no_temperature", Severity::Note, Advice::None, NodeAction::Keep},
    {Notice::OtherProgram, "other_program", Severity::Warning, Advice::FixComputer, NodeAction::Keep},
    {Notice::SmallPageFile, "small_page_file", Severity::Warning, Advice::FixComputer, NodeAction::Keep},
    {Notice::CountersSpoilt, "counters_spoilt", Severity::Note, Advice::None, NodeAction::Keep},
    {Notice::HiddenHeat, "hidden_heat", Severity::Warning, Advice::CheckCooling, NodeAction::Keep},
    {Notice::HotSpot, "hot_spot", Severity::Warning, Advice::CheckCooling, NodeAction::Keep},
    {Notice::CorePinned, "core_pinned", Severity::Warning, Advice::FixComputer, NodeAction::Keep},
    {Notice::ClockFell, "clock_fell", Severity::Warning, Advice::FixComputer, NodeAction::Keep},
    {Notice::LowBandwidth, "low_bandwidth", Severity::Warning, Advice::FixComputer, NodeAction::Keep},
    {Notice::Froze, "froze", Severity::Warning, Advice::FixComputer, NodeAction::Keep},
    {Notice::SensorLost, "sensor_lost", Severity::Note, Advice::None, NodeAction::Keep},
    {Notice::SensorLostHot, "sensor_lost_hot", Severity::Warning, Advice::CheckCooling, NodeAction::Keep},
    {Notice::OlderChip, "older_chip", Severity::Warning, Advice::Replace, NodeAction::Keep},
    {Notice::TestUnproved, "test_unproved", Severity::Warning, Advice::FixComputer, NodeAction::Drain},
    {Notice::Foreign, "foreign", Severity::Note, Advice::None, NodeAction::Keep},
});

inline constexpr auto noticeIds = [] {
    std::array<const char*, noticeKinds.size()> ids{};
    for (const auto& kind : noticeKinds)
        ids.at(kind.code) = kind.id;
    return ids;
}();
static_assert(std::ranges::is_sorted(noticeKinds, {}, &NoticeKind::code));

inline const NoticeKind& Notice::kind() const {
    return noticeKinds.at(code);
}

inline const char* Notice::id() const {
    return kind().id;
}

inline bool Notice::isFlagged() const {
    return kind().severity != Severity::Note;
}

} // namespace vrs
