#pragma once

#include "record/error_totals.h"
#include <vector>

namespace vrs {

/// Stands in place of the test in the samples of a follow-up.
inline constexpr const char* followUpId = "follow-up";

/// A word that was wrong during the run, and how it behaved when it was tried again.
struct PlaceTrial {
    std::uint64_t offset = 0;
    std::uint32_t bitsWrongInRun = 0;
    /// In how many of the follow-up's rounds it was wrong, and in which bits.
    std::uint32_t failures = 0;
    std::uint32_t bitsWrong = 0;
    /// Whether the other words of its vector failed too.
    bool neighboursFail = false;
    /// The offset whose data it held, for two unrelated patterns.
    std::optional<std::uint64_t> homeOffset;
    /// It was right before the wait, and wrong twice after it.
    bool failedAfterWait = false;
    /// It failed both times that the memory test which had found it was run again.
    bool failedInReplay = false;
    /// In how many of the rounds with the very value that it lost it was wrong again.
    std::uint32_t sameDataFailures = 0;

    [[nodiscard]] bool failedAgain() const { return failures + sameDataFailures > 0 || failedInReplay; }
    bool operator==(const PlaceTrial&) const = default;
};

/// What trying the failing places again has shown. Nothing here counts in the run's totals.
struct FollowUp {
    double seconds = 0;
    /// In each round, all memory is rewritten and then read from the chips.
    std::uint32_t rounds = 0;
    std::vector<PlaceTrial> places;
    /// The errors in all memory, and in sound places that were tried in the same way as the failing ones.
    ErrorTotals provoked;
    ErrorTotals inControls;
    std::uint64_t controlWords = 0;
    /// Errors that its sweeps met, but for those that the rounds count in `places`.
    std::vector<ErrorSample> fresh;
    /// Of those that were read again from the chips, how many were then right and how many still wrong.
    std::uint64_t healed = 0;
    std::uint64_t stayed = 0;
    double waitSeconds = 0;
    /// How many failing places each memory channel serves. Empty if the channels cannot be told apart.
    std::vector<std::uint64_t> placesByChannel;
    /// In each of these, every place gets the very value that it lost.
    std::uint32_t sameDataRounds = 0;
    /// Counted from 0. A follow-up is sent again as it learns more.
    std::uint32_t number = 0;
    /// The memory tests that had found the errors were run again, and found none at all.
    bool replayWasClean = false;
    bool operator==(const FollowUp&) const = default;
};

/// The follow-up has begun or ended.
struct FollowingUp {
    bool active = false;
    bool operator==(const FollowingUp&) const = default;
};

/// A moment of focus, in which one memory test loops over the failing range. Its errors are not in the run's totals.
struct FocusTick {
    std::string test;
    std::uint64_t begin = 0;
    std::uint64_t end = 0;
    /// Since focus began.
    double seconds = 0;
    double errorsPerSecond = 0;
    bool operator==(const FocusTick&) const = default;
};

struct FocusMark {
    /// Since focus began.
    double seconds = 0;
    std::string label;
    bool operator==(const FocusMark&) const = default;
};

inline constexpr std::size_t maxFocusTicks = 2400;

} // namespace vrs
