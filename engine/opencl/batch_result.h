#pragma once

#include "record/events.h"

#include <algorithm>
#include <bitset>
#include <iterator>

namespace vrs {

/// The lines that the cache test read wrongly, each as one bit that a hash of its address and data picks.
using WrongLines = std::bitset<32 * kernel::StripeCount>;

/// Some work that the device has proved that it did, and the mismatches that it met.
struct BatchResult {
    std::uint64_t bytesChecked = 0;
    std::uint64_t bytesMoved = 0;
    ErrorsFound errors;
    /// The wrong vectors that lie in stretches of 4 KiB of which at least half is wrong.
    std::uint64_t blanketBytes = 0;
    PartErrors partErrors;
    WrongLines wrongLines;

    BatchResult& operator+=(const BatchResult& other) {
        bytesChecked += other.bytesChecked;
        bytesMoved += other.bytesMoved;
        errors.totals += other.errors.totals;
        if (errors.samples.size() < maxSamplesPerRun)
            std::ranges::copy(other.errors.samples, std::back_inserter(errors.samples));
        blanketBytes += other.blanketBytes;
        partErrors += other.partErrors;
        wrongLines |= other.wrongLines;
        return *this;
    }

    [[nodiscard]] BatchResult withoutWork() const {
        return {.errors = errors, .blanketBytes = blanketBytes, .partErrors = partErrors, .wrongLines = wrongLines};
    }
};

/// Where the results of some steps go.
using Destination = std::function<void(const BatchResult&)>;

} // namespace vrs
