#include "run/memory_claim.h"

#include "base/text.h"
#include "opencl/driver_error.h"

#include <algorithm>
#include <bit>

namespace vrs {
namespace {

// The slowest cards are still more than three times as fast as the fastest PCIe link.
bool farSlower(double seconds, Range buffer, double referenceSeconds, Range reference) {
    constexpr double overheadSeconds = 0.001;
    return seconds > 3 * referenceSeconds * ratio(buffer.bytes(), reference.bytes()) + overheadSeconds;
}

} // namespace

MemoryClaim::MemoryClaim(Executor& executor, EventStream& events, const DeviceInfo& device, SizeTarget target,
                         const CardFacts& card)
    : executor_(executor), events_(events), target_(target), ownMemory_(!device.sharesHostMemory()),
      expectedBytesPerSecond_(card.peakBytesPerSecond.value_or(0) / 2) {
    allocate(std::bit_floor(std::min(GiB, device.maxBufferBytes)));
    coverage_.endOffset = coverage_.bytesTested;
    coverage_.regionBytes = executor_.regionBytes();
    if (coverage_.bytesTested >= target_.requiredBytes) {
        // The first write also maps the pages, which must not be timed.
        executor_.run(fill(hashed(0)));
        dropSpilledBuffers();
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
double MemoryClaim::secondsToFill(Range buffer) {
    Clock wall;
    executor_.run(fill(hashed(0)).in(buffer));
    executor_.drain();
    return wall.seconds();
}

// Anything can be slow once, the fast buffer too. A spilled one is never fast, and mostly slow right beside a fast one.
bool MemoryClaim::isSpilled(Range buffer, Range fastest, double fastestSeconds) {
    constexpr int needed = 8;
    int slowBesideFast = 0;
    for (int attempt = 0; attempt < 14 && slowBesideFast < needed; ++attempt) {
        const double seconds = secondsToFill(buffer);
        if (!farSlower(seconds, buffer, fastestSeconds, fastest))
            return false;
        slowBesideFast += farSlower(seconds, buffer, secondsToFill(fastest), fastest) ? 1 : 0;
    }
    return slowBesideFast == needed;
}

// With no fast buffer beside them, slow ones cannot be told from a busy or throttled card. They stay in the test, but
// only an iteration between two fast timings is known to have tested the card.
void MemoryClaim::judgeFastest(Range fastest, double seconds) {
    const auto bytes = static_cast<double>(fastest.bytes());
    const auto slow = [&](double taken) {
        return ownMemory_ && expectedBytesPerSecond_ > 0 && taken > 4 * bytes / expectedBytesPerSecond_ + 0.02;
    };
    // The best of several, since one hiccup would set so low a bar that a later spill would clear it.
    for (int attempt = 0; attempt < 2 || (attempt < 6 && slow(seconds)); ++attempt)
        seconds = std::min(seconds, secondsToFill(fastest));
    const bool fast = !slow(seconds);
    iterationAtCardSpeed_ = iterationAtCardSpeed_ || (fast && lastTimingFast_);
    lastTimingFast_ = fast;
    allWasSlow_ = allWasSlow_ || !fast;
    if (!fast)
        events_.send(Notice{Notice::AllSlow, {{"bytes_per_second", bytes / seconds}}});
    expectedBytesPerSecond_ = std::max(expectedBytesPerSecond_, bytes / seconds);
}

void MemoryClaim::dropSpilledBuffers() {
    const auto buffers = executor_.buffers();
    executor_.drain();
    std::vector<double> seconds;
    std::size_t fastest = 0;
    for (const auto& buffer : buffers) {
        seconds.push_back(secondsToFill(buffer));
        // A small buffer can be fast because it fits a cache.
        const bool comparable = buffer.bytes() >= std::min(buffers.front().bytes(), 2 * assumedCacheBytes);
        if (comparable && seconds.back() < seconds[fastest] * ratio(buffer.bytes(), buffers[fastest].bytes()))
            fastest = seconds.size() - 1;
    }
    judgeFastest(buffers[fastest], seconds[fastest]);
    const auto before = coverage_.bytesTested;
    for (std::size_t i = 0; i < buffers.size(); ++i)
        if (farSlower(seconds[i], buffers[i], seconds[fastest], buffers[fastest]) &&
            isSpilled(buffers[i], buffers[fastest], seconds[fastest])) {
            executor_.dropBuffer(buffers[i]);
            coverage_.leftOut[buffers[i].begin] = buffers[i].end;
            coverage_.bytesTested -= buffers[i].bytes();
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

std::optional<Cause> MemoryClaim::shortfall() const {
    if (allWasSlow_ && !iterationAtCardSpeed_)
        return Cause{Cause::NotOnCard};
    if (coverage_.bytesTested >= target_.sufficientBytes)
        return std::nullopt;
    return Cause{Cause::TooLittleTested, {{"bytes", coverage_.bytesTested}, {"needed_bytes", target_.sufficientBytes}}};
}

} // namespace vrs
