#pragma once

#include "base/clock.h"
#include "memtests/steps.h"
#include "opencl/session_options.h"
#include "record/events.h"
#include "simulator/fault_placement.h"

#include <memory>

namespace vrs {

struct BatchResult {
    std::uint64_t bytesChecked = 0;
    std::uint64_t bytesMoved = 0;
    ErrorsFound errors;
};

/// Runs sweeps over a device's memory. Any call can block inside the driver, or throw: see driver_error.h.
class Executor {
public:
    struct Listener {
        /// Work that the device has proved that it did.
        std::function<void(BatchResult)> onBatch;
        /// May throw to abandon a sweep; drain() then collects what is in flight.
        std::function<void()> beforeLaunch = [] {};
    };

    Executor(const DeviceInfo& device, const SessionOptions& options, Clock& clock, Listener listener);
    ~Executor();

    [[nodiscard]] std::optional<std::uint64_t> freeBytes() const;
    /// The range is a power of two in size and aligned to it. False if the device has no room.
    bool addBuffer(Range range);
    void dropBuffer(Range range);
    [[nodiscard]] const std::vector<Range>& buffers() const;
    /// The end of the highest buffer that there has been.
    [[nodiscard]] std::uint64_t endOffset() const;
    [[nodiscard]] std::uint64_t regionBytes() const;

    /// Needs SessionOptions::simulated. Replaces any earlier fault.
    void simulate(const SimulatedFault& fault);

    /// Returns once the sweep is queued. It covers every buffer before the next one starts.
    void run(const Sweep& sweep);
    void drain();

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace vrs
