#pragma once

#include "kernels/layout.h"
#include "memtests/steps.h"
#include "record/events.h"

namespace vrs {

/// What the host knows of a batch of launches, against which it holds the device's counters.
struct BatchLedger {
    std::array<std::uint32_t, kernel::StripeCount> receipts{};
    /// Indexed by the launches' tags.
    std::vector<Sweep> sweeps;
    /// Compared plus written.
    std::uint64_t vectorsDone = 0;
    std::uint64_t bytesChecked = 0;
    std::uint64_t bytesMoved = 0;
    std::uint64_t endOffset = 0;
    /// The comparisons that exercises made.
    std::uint64_t exerciseChecks = 0;

    void expectReceipts(const kernel::Launch& launch, std::size_t groups);
};

struct TallyReading {
    /// If the counters are corrupt, only the samples that the host could confirm.
    ErrorsFound errors;
    std::uint64_t blanketBytes = 0;
    bool corrupt = false;
    PartErrors partErrors;
};

/// Throws DriverFailure unless every group of every launch left its receipt and all vectors were dealt with: after a
/// write that never happened, a mismatch says nothing about the memory.
TallyReading readTally(const kernel::Tally& tally, const BatchLedger& ledger);

} // namespace vrs
