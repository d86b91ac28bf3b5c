#include "run/memory_claim.h"

#include <algorithm>
#include <bit>

namespace vrs {

MemoryClaim::MemoryClaim(Executor& executor, EventStream& events, const DeviceInfo& device, SizeTarget target)
    : executor_(executor), events_(events), target_(target), ownMemory_(!device.sharesHostMemory()) {
    allocate(std::bit_floor(std::min(GiB, device.maxBufferBytes)));
    coverage_.endOffset = coverage_.bytesTested;
    coverage_.regionBytes = executor_.regionBytes();
    if (ownMemory_ && coverage_.bytesTested >= target_.requiredBytes) {
        // The first write maps the pages and wakes the link from power saving, neither of which must be timed.
        executor_.run(fill(hashed(0)));
        probe_.linkBytesPerSecond = executor_.measureLinkSpeed();
        probe_.roundTripSeconds = emptySeconds(1);
        review(0);
        events_.send(probe_);
    }
    if (coverage_.bytesTested < target_.requiredBytes)
        throw StartFailure(Cause::SizeNotGiven,
                           {{"wanted_bytes", target_.wantedBytes}, {"given_bytes", coverage_.bytesTested}});
    events_.send(coverage_);
}

// Sizes never grow, so each buffer starts at a multiple of its size.
void MemoryClaim::allocate(std::uint64_t largestBytes) {
    const auto smallestBytes = std::min(largestBytes, MiB);
    auto& held = coverage_.bytesTested;
    for (auto bytes = largestBytes; bytes >= smallestBytes && bytes >= 4 * KiB;) {
        events_.throwIfEndRequested();
        if (bytes <= target_.wantedBytes - held && executor_.addBuffer({held, held + bytes}))
            held += bytes;
        else
            bytes /= 2;
    }
}

// A fill takes the same time whether or not the memory is sound.
double MemoryClaim::secondsToFill(Range range, unsigned fills) {
    executor_.drain();
    Clock wall;
    for (unsigned i = 0; i < fills; ++i)
        executor_.run(fill(hashed(i)).in(range));
    executor_.drain();
    return wall.seconds();
}

double MemoryClaim::emptySeconds(unsigned fills) {
    const auto begin = executor_.buffers().front().begin;
    const auto once = [&] { return secondsToFill({begin, begin + vectorBytes}, fills); };
    if (!emptySeconds_.contains(fills))
        emptySeconds_[fills] = std::min({once(), once(), once()});
    return emptySeconds_[fills];
}

double MemoryClaim::speedOf(Range buffer) {
    const auto fills = fillsToTime(buffer.bytes(), probe_);
    return netBytesPerSecond(buffer.bytes() * fills, secondsToFill(buffer, fills), emptySeconds(fills));
}

// On a busy card anything can be slow for a while. A spilled buffer is never fast, even while another one is.
bool MemoryClaim::staysSlow(Range buffer, Range fastest, double fastestSpeed) {
    constexpr int strikesNeeded = 4;
    int strikes = 0;
    for (int attempt = 0; attempt < 3 * strikesNeeded && strikes < strikesNeeded; ++attempt) {
        if (isOwnMemory(speedOf(buffer), fastestSpeed, probe_))
            return false;
        strikes += isOwnMemory(speedOf(fastest), fastestSpeed, probe_) ? 1 : 0;
    }
    // Either way it has not shown itself to be the card's.
    return true;
}

void MemoryClaim::review(std::uint64_t iterationsDone) {
    if (!ownMemory_)
        return;
    const auto buffers = executor_.buffers();
    auto& speeds = probe_.fillBytesPerSecond;
    auto fastest = buffers.front();
    for (const auto& buffer : buffers) {
        speeds[buffer.begin] = speedOf(buffer);
        // A small buffer can be fast because it fits a cache.
        if (buffer.bytes() >= std::min(buffers.front().bytes(), 2 * assumedCacheBytes) &&
            speeds[buffer.begin] > speeds[fastest.begin])
            fastest = buffer;
    }
    auto& best = speeds[fastest.begin];
    for (int attempt = 0; attempt < 8 && !outrunsLink(best, probe_); ++attempt)
        best = std::max(best, speedOf(fastest));
    ledger_.note(outrunsLink(best, probe_), iterationsDone);

    // With no fast buffer beside them, slow ones cannot be told from a busy card. They stay, but prove nothing.
    if (allSpilled())
        return events_.send(Notice{Notice::AllSlow,
                                   {{"bytes_per_second", best}, {"link_bytes_per_second", probe_.linkBytesPerSecond}}});

    const auto before = coverage_.bytesTested;
    for (const auto& buffer : buffers)
        if (!isOwnMemory(speeds[buffer.begin], best, probe_) && staysSlow(buffer, fastest, best)) {
            executor_.dropBuffer(buffer);
            coverage_.leftOut[buffer.begin] = buffer.end;
            coverage_.bytesTested -= buffer.bytes();
        }
    if (coverage_.bytesTested == before)
        return;
    events_.send(coverage_);
    events_.send(Notice{Notice::Spilled, {{"bytes", coverage_.endOffset - coverage_.bytesTested}}});
}

void MemoryClaim::setCopyBandwidth(double bytesPerSecond) {
    coverage_.copyBytesPerSecond = bytesPerSecond;
    events_.send(coverage_);
}

std::optional<Cause> MemoryClaim::shortfall(bool untilStopped) const {
    if (auto cause = ownMemory_ ? ledger_.shortfall(untilStopped) : std::nullopt)
        return cause;
    if (coverage_.bytesTested >= target_.sufficientBytes)
        return std::nullopt;
    return Cause{Cause::TooLittleTested, {{"bytes", coverage_.bytesTested}, {"needed_bytes", target_.sufficientBytes}}};
}

} // namespace vrs
