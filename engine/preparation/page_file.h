// Windows charges a card's memory to its commit limit, which is the RAM plus today's page file. By default it enlarges
// that file once 90% of the limit is in use, so the limit is no reason to test less until that has been tried.
#pragma once

#include <cstdint>
#include <functional>

namespace vrs {

/// At its commit limit Windows refuses memory to every program, so this much is left for them.
inline constexpr std::uint64_t commitReserveBytes = std::uint64_t{1} << 30;

struct CommitAccount {
    std::function<std::uint64_t()> availableBytes;
    /// Commits so much without touching it. False if that is refused.
    std::function<bool(std::uint64_t bytes)> take;
    std::function<void(double seconds)> sleep;
};

/// Takes commit piece by piece, and waits near the limit for the page file to grow. Once the caller has given the
/// pieces back, there is room for `wantedBytes` and the reserve, if Windows allows it at all.
void growPageFile(std::uint64_t wantedBytes, const CommitAccount& account);

} // namespace vrs
