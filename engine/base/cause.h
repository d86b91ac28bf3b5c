#pragma once

#include "base/values.h"

#include <array>

namespace vrs {

/// Why a run ended as it did, or why a driver could not be read. wording/notice_text.cpp puts it into words.
struct Cause {
    enum Code {
        None,
        Quoted,
        NoDevice,
        DeviceGone,
        OldOpenCl,
        CannotOpen,
        BuildFailed,
        BuildTooSlow,
        SizeNotFree,
        NothingFree,
        SizeNotGiven,
        TooLittleTested,
        NotOnCard,
        CoreTooHot,
        MemoryTooHot,
        CallFailed,
        WorkMissing,
        CountersCorrupt,
        WritesDropped,
        ContentsLost,
        PlantedErrorsMissed,
        StoresWrong,
        SimulatedLoss,
        NoProgress,
        DriverCrashed,
        DriverExited,
        JournalDamaged,
        LaterVersion,
        OwnBug,
        DeadlinePassed,
        GpuMissing,
        NothingSupported,
        Slept,
        NeedsReset,
        Killed,
        OutOfMemory,
        SeveralSlices
    };
    /// The journal's names for the codes.
    static constexpr std::array ids{"none",
                                    "quoted",
                                    "no_device",
                                    "device_gone",
                                    "old_opencl",
                                    "cannot_open",
                                    "build_failed",
                                    "build_too_slow",
                                    "size_not_free",
                                    "nothing_free",
                                    "size_not_given",
                                    "too_little_tested",
                                    "not_on_card",
                                    "core_too_hot",
                                    "memory_too_hot",
                                    "call_failed",
                                    "work_missing",
                                    "counters_corrupt",
                                    "writes_dropped",
                                    "contents_lost",
                                    "planted_errors_missed",
                                    "stores_wrong",
                                    "simulated_loss",
                                    "no_progress",
                                    "driver_crashed",
                                    "driver_exited",
                                    "journal_damaged",
                                    "later_version",
                                    "own_bug",
                                    "deadline_passed",
                                    "gpu_missing",
                                    "nothing_supported",
                                    "slept",
                                    "needs_reset",
                                    "killed",
                                    "out_of_memory",
                                    "several_slices"};

    Code code = None;
    Values values;

    /// For a message that is already in words, such as the refusal of something that the user typed.
    static Cause quoting(std::string text) { return {Quoted, {{"text", std::move(text)}}}; }
    bool operator==(const Cause&) const = default;
};
static_assert(Cause::ids.size() == Cause::SeveralSlices + 1);

} // namespace vrs
