#pragma once

#include "preparation/residency.h"
#include "preparation/sizing.h"
#include "run/step_runner.h"

namespace vrs {

/// Gets the memory to test, and keeps an honest account of how much of it is really the card's.
class MemoryClaim {
public:
    /// Throws StartFailure if less than the required size can be had.
    MemoryClaim(StepRunner& runner, EventStream& events, const DeviceInfo& device, const CardFacts& card,
                SizeTarget target);

    /// Times every buffer, and drops those that are too slow to be the card's own. Known contents are checked and kept.
    void review(std::uint64_t iterationsDone, const std::optional<Pattern>& contents = {});
    void setCopyBandwidth(double bytesPerSecond);
    [[nodiscard]] std::uint64_t bytesTested() const { return coverage_.bytesTested; }
    /// True if all of the memory was too slow at the last review.
    [[nodiscard]] bool allSpilled() const { return ownMemory_ && !ledger_.onCardNow(); }
    /// Why the run cannot pass, if too little of the card's memory was tested.
    [[nodiscard]] std::optional<Cause> shortfall(bool untilStopped) const;

private:
    void allocate(std::uint64_t largestBytes);
    double secondsToFill(Range range, unsigned fills);
    double emptySeconds(unsigned fills);
    FillSpeed speedOf(Range buffer, const std::function<bool(FillSpeed)>& isFast);
    enum class Whereabouts { OnCard, Spilled, Unknown };
    Whereabouts locate(Range buffer, Range fastest, double fastestSpeed);

    StepRunner& runner_;
    Executor& executor_;
    EventStream& events_;
    SizeTarget target_;
    bool ownMemory_;
    Probe probe_;
    std::optional<Pattern> contents_;
    std::map<unsigned, double> emptySeconds_;
    ResidencyLedger ledger_;
    Coverage coverage_;
};

} // namespace vrs
