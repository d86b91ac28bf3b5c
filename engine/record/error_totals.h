#pragma once

#include "base/quantities.h"
#include "kernels/layout.h"

#include <array>
#include <bit>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <tuple>

namespace vrs {

/// Memory channels take turns every few KiB at most, so no fault of a chip spoils so much in one piece.
inline constexpr std::uint64_t solidBlockBytes = 128 * KiB;

/// More wrong bits than one byte lane can explain.
inline bool isWide(std::uint32_t wrongBits) {
    return std::popcount(wrongBits) >= kernel::WideErrorBits;
}

/// 0 for an error of a few bits, and 1 for a gross one. Each kind has its own share of the samples, so that a flood of
/// one hides none of the other.
inline std::size_t kindOfError(std::uint32_t wrongBits) {
    return std::popcount(wrongBits) > kernel::SlightErrorBits ? 1 : 0;
}

struct ErrorSample {
    std::uint64_t offset = 0;
    std::uint32_t expected = 0;
    /// What the first read gave.
    std::uint32_t actual = 0;
    std::uint32_t reread = 0;
    /// Where this value belongs, if it is good data from another address.
    std::optional<std::uint64_t> homeOffset;
    std::string test;
    std::uint64_t iteration = 0;
    /// The compute unit that read it, from 1; 0 if the driver cannot tell.
    std::uint32_t unit = 0;

    [[nodiscard]] std::uint32_t wrongBits() const { return expected ^ actual; }
    bool operator==(const ErrorSample&) const = default;
};

/// Tells a new error from another read of one that stayed wrong. It goes by bytes, since narrow writes change the rest
/// of a word and leave its wrong byte as it is.
class SeenErrors {
public:
    /// True if the sample has a wrong byte that no earlier one had.
    bool add(const ErrorSample& sample);

private:
    std::set<std::tuple<std::uint64_t, std::uint32_t, std::uint32_t>> wrongBytes_;
};

/// Exact counts of wrong reads. A word that is read wrongly twice counts twice.
struct ErrorTotals {
    std::uint64_t words = 0;
    std::uint64_t wideWords = 0;
    /// By bit position: 0 read as 1, and 1 read as 0.
    std::array<std::uint64_t, 32> raised{};
    std::array<std::uint64_t, 32> lowered{};
    /// Wrong words by region of the tested memory.
    std::map<std::uint32_t, std::uint64_t> regions;

    [[nodiscard]] std::uint64_t bits() const;
    [[nodiscard]] std::uint64_t bitsAt(unsigned position) const { return raised.at(position) + lowered.at(position); }
    void add(const ErrorSample& sample, std::uint64_t regionBytes);
    ErrorTotals& operator+=(const ErrorTotals& other);
    /// By how much each bit's totals differ from `other`'s, as the fewest wrong words that would do that.
    [[nodiscard]] ErrorTotals differenceFrom(const ErrorTotals& other) const;
    bool operator==(const ErrorTotals&) const = default;
};

/// Errors of the link, the cache or the core. They have no offset, and are not among the memory's.
struct PartErrors {
    /// The test whose kind of step saw them, even if that was during the self-check.
    std::string test;
    std::uint64_t count = 0;
    /// How many work-groups saw them, by compute unit.
    std::map<std::uint32_t, std::uint64_t> groupsByUnit;
    /// One event can spoil many words, and one wrong word can be read many times.
    std::uint64_t events = 0;
    std::uint64_t comparisons = 0;

    PartErrors& operator+=(const PartErrors& other) {
        test = other.test.empty() ? test : other.test;
        count += other.count;
        events += other.events;
        comparisons += other.comparisons;
        for (const auto& [unit, groups] : other.groupsByUnit)
            groupsByUnit[unit] += groups;
        return *this;
    }
    bool operator==(const PartErrors&) const = default;
};

inline constexpr std::size_t maxSamplesPerRun = 2000;
inline constexpr std::size_t maxSamplesPerTest = 100;

} // namespace vrs
