#pragma once

#include "memtests/steps.h"
#include "record/record.h"

namespace vrs {

/// One channel, or a few lanes of it, is no smaller a share of the memory than this. So a fault of a channel can hit a
/// place this many times as often as the average, and a fault with a smaller extent is one of cells.
inline constexpr double mostChannels = 256;

inline constexpr std::uint64_t burstBytes = 64;

enum class Recurrence { None, AfterRewriting, AfterWait };

/// For each of the follow-up's places.
std::vector<Recurrence> recurrencesOf(const FollowUp& followUp, std::uint64_t bytesTested);

struct FailingPlaces {
    /// Those that came back: with another offset's data, in stripes all over the memory, on their own, and after a
    /// wait.
    std::vector<PlaceTrial> moved;
    std::vector<PlaceTrial> striped;
    std::vector<PlaceTrial> cells;
    std::vector<PlaceTrial> faded;
    /// False if the cells only keep to one area or column, and none of them was seen to fail twice.
    bool cellsRepeat = true;
    /// The bits in which they fail.
    std::uint32_t bits = 0;
    /// The errors that they leave unexplained.
    std::vector<ErrorSample> transient;
};

/// `samples` are those of the memory, from the run and its follow-ups, in the order of their offsets, with no word that
/// was only read again.
FailingPlaces sortPlaces(const RunRecord& record, const std::vector<ErrorSample>& samples);

/// The share of the memory that was wrong in a round.
double wrongShareOf(const FollowUp& followUp, std::uint64_t bytesTested);
/// The range that holds the errors, but for strays at each end.
Range bulkOf(const ErrorTotals& errors, std::uint64_t regionBytes);

} // namespace vrs
