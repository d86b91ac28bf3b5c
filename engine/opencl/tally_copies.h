// The tally lies in the very memory that is tested, so it is kept in a form that shows and survives damage.
//
// Each counter starts at a value of its own, and grows by its amount times an odd factor, which the host divides out.
// A wrong bit, a dead chip or a wrong address then turns a small count into a huge one. A healthy card keeps one tally.
// Once that has come back spoilt, the kernels are built again to keep TallyCopies of it, each with its own factor and
// moved round by its own distance, so that they lie in different channels. Copies that are right agree, and spoilt ones
// hardly ever do.
#pragma once

#include "kernels/layout.h"

#include <cstdint>
#include <span>
#include <vector>

namespace vrs {

/// What the kernels counted in a batch.
struct PlainTally {
    /// Its samples are not filled in.
    kernel::Tally counters{};
    /// Those whose seal is whole, at most SamplesPerStripe of each stripe.
    std::vector<kernel::Sample> samples;
    /// In one copy, the slots of samples that hold what they should not. In several, the outvoted counters.
    std::uint64_t wrongWords = 0;
    /// Counters on which no two of several copies agree.
    std::uint64_t lostCounters = 0;
};

/// What all copies hold before a batch.
std::span<const std::uint32_t> blankTallies();

/// `fetched` is one copy or several. A receipt is right if it is that of `receipts` for its stripe.
PlainTally decodeTally(std::span<const std::uint32_t> fetched, std::span<const std::uint32_t> receipts);

} // namespace vrs
