#pragma once

#include "helpers.h"

namespace vrs {

inline constexpr std::uint64_t wordsInTest = 175'000'000'000 / wordBytes;

/// A whole pass of Standard with no device behind it, to which a test adds what goes wrong.
class Card {
public:
    Card& withWrongWords(std::uint64_t count, std::optional<unsigned> bit = {}) {
        ErrorsFound found;
        for (std::uint64_t i = 0; i < count; ++i, ++errors_) {
            const auto offset = derive(1, errors_) % (16 * GiB) / wordBytes * wordBytes;
            found.totals.add(found.samples.emplace_back(
                                 ErrorSample{offset, 0, 1U << bit.value_or(errors_ % 32), 0, {}, "hashed", 1}),
                             record.coverage.regionBytes);
        }
        return with(TestStarted{"hashed", 1}).with(found);
    }

    /// One wrong word, and how its place behaved in the follow-up.
    Card& withPlace(PlaceTrial place) {
        withWrongWords(1, 5);
        place.offset = record.samples.back().offset;
        place.bitsWrongInRun = 1U << 5;
        return with(FollowUp{.rounds = 8, .places = {place}});
    }

    Card& withErrorsIn(const char* test, std::uint64_t count, std::uint64_t events) {
        return with(TestStarted{test, 1}).with(PartErrors{test, count, {}, events, wordsInTest});
    }

    Card& with(EventData data) {
        record.apply({record.seconds, std::move(data)});
        return *this;
    }

    [[nodiscard]] std::string findings() const { return findingIds(record); }
    [[nodiscard]] Advice advice() const { return assess(record).advice; }
    [[nodiscard]] PartState stateOf(Part part) const { return assess(record).stateOf(part); }

    RunRecord record = recordOf(SyntheticRun{.seconds = 1});

private:
    std::uint64_t errors_ = 0;
};

inline SensorReading overclockedBy(double memoryMegahertz, double celsius = 60) {
    return {.coreCelsius = celsius, .memoryOverclockMegahertz = memoryMegahertz, .coreOverclockMegahertz = 0};
}

} // namespace vrs
