#include "run/memory_claim.h"

#include <algorithm>
#include <bit>

namespace vrs {

MemoryClaim::MemoryClaim(StepRunner& runner, EventStream& events, const DeviceInfo& device, const CardFacts& card,
                         SizeTarget target)
    : runner_(runner), executor_(runner.executor()), events_(events), target_(target),
      ownMemory_(!device.sharesHostMemory()) {
    runner_.repeatUntilWhole([&] { allocate(std::bit_floor(std::min(GiB, device.maxBufferBytes))); });
    coverage_.endOffset = coverage_.bytesTested;
    coverage_.fairBytes = target_.fairBytes;
    coverage_.regionBytes = executor_.regionBytes();
    if (ownMemory_ && coverage_.bytesTested >= target_.requiredBytes) {
        probe_.linkCeilingBytesPerSecond = linkCeilingOf(card);
        runner_.repeatUntilWhole([this] {
            // The first write maps the pages and wakes the link from power saving, neither of which must be timed.
            runner_.count({fill(hashed(0))});
            probe_.linkBytesPerSecond = executor_.measureLinkSpeed();
            probe_.roundTripSeconds = emptySeconds(1);
            review(0);
        });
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
    // A second try goes on from the buffers of the first.
    for (auto bytes = held == 0 ? largestBytes : executor_.buffers().back().bytes();
         bytes >= smallestBytes && bytes >= 4 * KiB;) {
        events_.throwIfEndRequested();
        if (bytes <= target_.wantedBytes - held && executor_.addBuffer({held, held + bytes}))
            held += bytes;
        else
            bytes /= 2;
    }
}

double MemoryClaim::secondsToFill(Range range, unsigned fills) {
    Steps steps;
    for (unsigned i = 0; i < fills; ++i)
        steps.emplace_back((contents_ ? checkAndFill(*contents_, *contents_) : fill(hashed(i))).in(range));
    executor_.drain();
    Clock wall;
    runner_.run(steps, runner_.meter().destination(), contents_);
    return wall.seconds();
}

double MemoryClaim::emptySeconds(unsigned fills) {
    const auto begin = executor_.buffers().front().begin;
    const auto once = [&] { return secondsToFill({begin, begin + vectorBytes}, fills); };
    if (!emptySeconds_.contains(fills))
        emptySeconds_[fills] = std::min({once(), once(), once()});
    return emptySeconds_[fills];
}

FillSpeed MemoryClaim::speedOf(Range buffer, const std::function<bool(FillSpeed)>& isFast) {
    const auto timed = [&](unsigned fills) -> FillSpeed {
        // A link carries a read beside a write in about half as long again as the write alone.
        return {scaled(buffer.bytes() * fills, contents_ ? 1.5 : 1), secondsToFill(buffer, fills), emptySeconds(fills)};
    };
    return patientSpeed(fillsToTime(buffer.bytes(), probe_), timed, isFast);
}

// On a busy card anything can be slow for a while. A spilled buffer is never fast, even while another one is.
MemoryClaim::Whereabouts MemoryClaim::locate(Range buffer, Range fastest, double fastestSpeed) {
    constexpr int strikesNeeded = 4;
    const auto keepsUp = [&](FillSpeed speed) { return !lagsBehind(speed, fastestSpeed, probe_); };
    for (int attempt = 0, strikes = 0; attempt < 3 * strikesNeeded; ++attempt) {
        if (keepsUp(speedOf(buffer, keepsUp)))
            return Whereabouts::OnCard;
        if (keepsUp(speedOf(fastest, keepsUp)) && ++strikes == strikesNeeded)
            return Whereabouts::Spilled;
    }
    return Whereabouts::Unknown;
}

void MemoryClaim::review(std::uint64_t iterationsDone, const std::optional<Pattern>& contents) {
    if (!ownMemory_)
        return;
    contents_ = contents;
    const auto buffers = executor_.buffers();
    std::vector<FillSpeed> speeds;
    auto fastest = buffers.front();
    double best = 0;
    for (const auto& buffer : buffers) {
        const double speed = speeds.emplace_back(speedOf(buffer, [](FillSpeed) { return true; })).atLeast;
        // A small buffer can be fast because it fits a cache.
        if (buffer.bytes() >= std::min(buffers.front().bytes(), 2 * assumedCacheBytes) && speed > best)
            std::tie(fastest, best) = std::pair(buffer, speed);
    }
    const auto beatsLink = [&](FillSpeed speed) { return outrunsLink(speed.atLeast, probe_); };
    for (int attempt = 0; attempt < 8 && !outrunsLink(best, probe_); ++attempt)
        best = std::max(best, speedOf(fastest, beatsLink).atLeast);

    // With no fast buffer beside them, slow ones cannot be told from a busy card. They stay, but prove nothing.
    if (!outrunsLink(best, probe_)) {
        ledger_.note(false, iterationsDone);
        return events_.send(Notice{Notice::AllSlow,
                                   {{"bytes_per_second", best}, {"link_bytes_per_second", probe_.linkBytesPerSecond}}});
    }

    const auto before = coverage_.bytesTested;
    bool allKnown = true;
    for (std::size_t i = 0; i < buffers.size(); ++i) {
        const auto where =
            lagsBehind(speeds[i], best, probe_) ? locate(buffers[i], fastest, best) : Whereabouts::OnCard;
        allKnown = allKnown && where != Whereabouts::Unknown;
        if (where == Whereabouts::Spilled) {
            executor_.dropBuffer(buffers[i]);
            coverage_.leftOut[buffers[i].begin] = buffers[i].end;
            coverage_.bytesTested -= buffers[i].bytes();
        }
    }
    ledger_.note(allKnown, iterationsDone);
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
