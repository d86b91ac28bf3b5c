#pragma once

#include "memtests/steps.h"
#include "opencl/batch_result.h"
#include "opencl/session_options.h"

#include <memory>
#include <span>

namespace vrs {

/// Runs sweeps over a device's memory. Any call can block inside the driver, or throw.
class Executor {
public:
    struct Listener {
        /// Work that the device has proved that it did.
        Destination onBatch;
        /// May throw to abandon a sweep; drain() then collects what is in flight.
        std::function<void()> beforeLaunch = [] {};
        /// Comes before onBatch. If the batch is lost, so is all that was queued after it, and this must throw.
        std::function<void(TallyHealth)> onTally = [](TallyHealth health) {
            if (health.state >= TallyHealth::Lost)
                throw DriverFailure(Cause::CountersCorrupt);
        };
    };

    Executor(const DeviceInfo& device, const SessionOptions& options, Listener listener);
    ~Executor();

    [[nodiscard]] std::optional<std::uint64_t> freeBytes() const;
    /// Proves that kernels run. It also makes the driver take the memory that it needs, before we take the rest.
    void launchNothing();

    /// False while only the sweeps are built. The first launch that needs more then waits for the compiler.
    [[nodiscard]] bool hasAllKernels() const;

    /// The range is a power of two in size and aligned to it. False if the device has no room.
    bool addBuffer(Range range);
    void dropBuffer(Range range);
    [[nodiscard]] const std::vector<Range>& buffers() const;
    /// The end of the highest buffer that there has been.
    [[nodiscard]] std::uint64_t endOffset() const;
    [[nodiscard]] std::uint64_t regionBytes() const;
    [[nodiscard]] LaunchShape shape() const;
    /// Builds the kernels again.
    void reshape(LaunchShape shape);
    /// Builds the kernels for the matrix units in the present shape. False if that cannot be done.
    bool prepareMatrixUnits();
    /// How many work-items one launch of an exercise has.
    [[nodiscard]] std::uint64_t exerciseItems() const;

    /// Returns once the sweep is queued. It covers every buffer before the next one starts.
    void run(const Sweep& sweep);
    void run(const Exercise& exercise);
    void drain();
    /// Drains, before the device is left idle on purpose.
    void rest();
    /// How much the device moves in the few milliseconds that one launch may take.
    [[nodiscard]] std::uint64_t launchBytes() const;
    /// After a failure: hands over the batches that can still be proved.
    void salvage();
    /// After a failure: forgets all unfinished work, so that new work can be tried.
    void discard();

    /// Builds the kernels again, so that the counts stay right on a card that spoils its tally. No batch may be open.
    void keepCopiesOfTally();
    /// Writes data to the tally's memory and reads it back. It forgets all unfinished work, and spares the buffers.
    RoundTrip tryTallyWithoutKernels();

    /// Transfers between the host and one buffer.
    void upload(std::uint64_t offset, std::span<const std::uint32_t> words);
    [[nodiscard]] std::vector<std::uint32_t> download(Range range);
    void download(std::uint64_t offset, std::span<std::uint32_t> words);
    /// Host memory that the link reaches at full speed: two areas of equal size, of `bytes` each or as much as there is
    /// room for. Later calls give the same areas.
    std::array<std::span<std::uint32_t>, 2> stagingAreas(std::uint64_t bytes);
    /// In bytes a second. Overwrites the start of the first buffer.
    double measureLinkSpeed();
    /// Inverts the buffer so many times with a minimal kernel, and waits for that.
    void invertPlainly(Range buffer, unsigned times);
    /// A ContentionTimer.
    std::vector<double> timeContention(std::uint64_t offset, const std::vector<std::uint64_t>& others);

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace vrs
