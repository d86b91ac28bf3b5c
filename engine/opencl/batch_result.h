#pragma once

#include "record/events.h"

#include <algorithm>
#include <bitset>
#include <iterator>

namespace vrs {

/// The lines that the cache test read wrongly, each as one bit that a hash of its address and data picks.
using WrongLines = std::bitset<std::size_t{kernel::LinesPerStripe} * kernel::StripeCount>;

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
        errors.batches += other.errors.batches;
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

/// How the tally of one batch came back.
struct TallyHealth {
    enum State {
        Whole,
        /// Some copies were wrong, and the others outvoted them.
        Mended,
        /// Nothing is known of the batch, not even that it wrote what it should have.
        Lost,
        /// Lost, with hardly a word as it was left, as after a reset.
        Wiped
    };
    State state = Whole;
    /// At least so many.
    std::uint64_t wrongWords = 0;
};

/// So many words went from the host to the card and back, with no kernel, and so many of them came back wrong.
struct RoundTrip {
    std::uint64_t words = 0;
    std::uint64_t wrongWords = 0;
};

/// Where the results of some steps go.
using Destination = std::function<void(const BatchResult&)>;

} // namespace vrs
