#pragma once

#include "base/clock.h"
#include "opencl/executor.h"
#include "opencl/launches.h"
#include "opencl/pace.h"
#include "opencl/session.h"
#include "opencl/staging.h"
#include "opencl/tally_reader.h"

#include <deque>

namespace vrs {

/// Groups launches into short batches and keeps several in flight, so that the card never waits for the host and the
/// host never spins. Only the counters of a batch come back.
class Pipeline {
public:
    Pipeline(Session& session, Destination onBatch, std::function<void(TallyHealth)> onTally);

    void launch(const Sweep& sweep, const cl::Buffer& memory, PlannedLaunch planned, std::uint64_t endOffset);
    void launch(Exercise::Kind kind, const cl::Buffer& memory, PlannedLaunch planned);
    /// Proves that the device runs kernels, without touching memory under test.
    void launchNothing();
    void drain();
    /// After a failure: hands over the batches that can still be proved, waiting a moment at most. Never throws.
    void salvage();
    /// Forgets all unfinished work, after some of it was refused.
    void discard();

    /// How much one launch may move.
    [[nodiscard]] std::uint64_t launchBytes() const;
    /// The most that one launch of this sweep may cover, from the speed so far.
    [[nodiscard]] std::uint64_t chunkBytes(const Sweep& sweep) const;

private:
    struct Batch {
        BatchLedger ledger;
        bool begun = false;
        cl::Event done;
        std::span<std::uint32_t> tally;
        std::uint64_t trafficBytes = 0;
        bool showsSpeed = true;
        bool full = false;
    };

    void enqueue(cl::Kernel& kernel, const cl::Buffer& memory, kernel::Launch arguments, std::size_t groups);
    [[nodiscard]] std::size_t tallyBytes() const { return session_.tallies * sizeof(kernel::Tally); }
    void submit();
    void collect(std::size_t leaveInFlight);
    void pause() const;
    /// False if the oldest batch is still running.
    bool collectOldest();
    void finish(const Batch& batch);

    Session& session_;
    Destination onBatch_;
    std::function<void(TallyHealth)> onTally_;
    /// One for each batch in flight, and after them the blank tallies.
    Staging slots_;
    Batch open_;
    std::deque<Batch> inFlight_;
    /// A batch failed, so mismatches in later ones may only be its missing writes.
    bool spoilt_ = false;
    std::uint64_t launches_ = 0;
    std::uint64_t batches_ = 0;
    Clock wall_;
    Pace pace_;
};

} // namespace vrs
