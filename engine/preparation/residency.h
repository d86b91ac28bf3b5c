// Whether memory is the card's own. A driver can put a buffer in system RAM without saying so, but the card then
// reaches it no faster than its link to the computer allows.
#pragma once

#include "record/events.h"
#include <functional>

namespace vrs {

/// How often to fill a buffer in one timing, so that the link would need much longer for it than a round trip takes.
unsigned fillsToTime(std::uint64_t bufferBytes, const Probe& probe);

/// One timing of a buffer. The launches' own cost is known only roughly, so its true speed lies between the two.
struct FillSpeed {
    /// `emptySeconds` is what the same launches take when they have nothing to do.
    FillSpeed(std::uint64_t bytes, double seconds, double emptySeconds);
    double atLeast;
    double atMost;
    /// The work took so long that a late wake-up cannot be why it seems slow.
    bool outlastsTimers;
};

/// Times a buffer with ever more fills, until it is fast or no timer of the host's can be to blame.
FillSpeed patientSpeed(unsigned fills, const std::function<FillSpeed(unsigned fills)>& speedOf,
                       const std::function<bool(FillSpeed)>& isFast);

/// For Probe::linkCeilingBytesPerSecond.
double linkCeilingOf(const CardFacts& card);

/// Whether the card's fastest large buffer, which fills at `fastest` or more, is proved to be its own.
bool outrunsLink(double fastest, const Probe& probe);
/// Whether another buffer is too slow to be in the same memory as that one.
bool lagsBehind(FillSpeed speed, double fastest, const Probe& probe);

/// Counts the iterations that ran between two timings at which the memory was the card's own.
class ResidencyLedger {
public:
    void note(bool onCard, std::uint64_t iterationsDone);
    [[nodiscard]] bool onCardNow() const { return onCard_; }
    /// Why the run cannot pass, if too little of it is known to have been on the card.
    [[nodiscard]] std::optional<Cause> shortfall(bool untilStopped) const;

private:
    bool onCard_ = false;
    std::uint64_t iterations_ = 0;
    std::uint64_t provenIterations_ = 0;
};

} // namespace vrs
