#pragma once

#include "diagnosis/sizing.h"
#include "opencl/executor.h"
#include "run/event_stream.h"

namespace vrs {

/// Gets the memory to test, and keeps an honest account of how much of it is really the card's.
class MemoryClaim {
public:
    /// Throws StartFailure if less than the required size can be had.
    MemoryClaim(Executor& executor, EventStream& events, const DeviceInfo& device, SizeTarget target,
                const CardFacts& card);

    /// Overwrites all memory. Drops the buffers that are so slow that they must be in system RAM.
    void dropSpilledBuffers();
    void setCopyBandwidth(double bytesPerSecond);

    [[nodiscard]] std::uint64_t bytesTested() const { return coverage_.bytesTested; }
    /// Why the run cannot pass, if too little of the card's memory was tested.
    [[nodiscard]] std::optional<Cause> shortfall() const;

private:
    void allocate(std::uint64_t largestBytes);
    double secondsToFill(Range buffer);
    bool isSpilled(Range buffer, Range fastest, double fastestSeconds);
    void judgeFastest(Range fastest, double seconds);

    Executor& executor_;
    EventStream& events_;
    SizeTarget target_;
    bool ownMemory_;
    double expectedBytesPerSecond_;
    bool lastTimingFast_ = false;
    bool allWasSlow_ = false;
    bool iterationAtCardSpeed_ = false;
    Coverage coverage_;
};

} // namespace vrs
