#pragma once

#include "kernels/layout.h"
#include "memtests/steps.h"
#include "opencl/batch_result.h"

#include <span>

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
    /// The kind of the exercises, if there are any, and the comparisons that they make.
    std::optional<Exercise::Kind> exercise;
    std::uint64_t exerciseChecks = 0;

    void expectReceipts(const kernel::Launch& launch, std::size_t groups);
};

/// It holds no work and no errors if the tally is lost.
struct TallyReading : BatchResult {
    TallyHealth health;
};

/// `fetched` is one copy of the tally or several. Throws DriverFailure if they are whole, and show that a group left no
/// receipt or a vector was not dealt with: after a write that never happened, a mismatch says nothing about the memory.
TallyReading readTally(std::span<const std::uint32_t> fetched, const BatchLedger& ledger);

} // namespace vrs
