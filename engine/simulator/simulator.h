#pragma once

#include "base/clock.h"
#include "memtests/plan.h"
#include "opencl/memory_hook.h"
#include "simulator/fault_placement.h"

#include <memory>

namespace vrs {

/// Puts a fault beneath the kernels. Until one is placed, the memory is sound.
class Simulator : public MemoryHook {
public:
    /// When testing begins, it places the fault that the plan names, if any, where the plan's seed says.
    explicit Simulator(Clock& clock, Plan plan = {});
    ~Simulator() override;

    /// Takes effect at the next launch, and replaces any earlier fault.
    void place(const SimulatedFault& fault);
    /// How often each field has struck so far. It can be asked after the run has ended.
    [[nodiscard]] kernel::Strikes strikes() const;

    [[nodiscard]] std::string source() const override;
    std::optional<Notice> beginTesting(Executor& executor) override;
    std::uint64_t beforeLaunch(Session& session, const Arena& arena, std::uint64_t offset) override;
    [[nodiscard]] std::uint64_t maxLaunchBytes() const override;
    void beforeRest() override { rested_ = true; }
    void afterUpload(Session& session, const Arena& arena, Range range) override;
    bool download(Session& session, const Arena& arena, std::uint64_t offset, std::span<std::uint32_t> words) override;
    void afterClearingTally(Session& session, std::size_t bytes) override { strikeTally(session, bytes, false); }
    void beforeFetchingTally(Session& session, std::size_t bytes) override { strikeTally(session, bytes, true); }
    [[nodiscard]] std::uint64_t pretendedCacheBytes() const override { return 256 * KiB; }

private:
    struct DeviceSide;
    /// Makes sure that the device has the fault.
    void install(Session& session);
    void strikeTally(Session& session, std::size_t bytes, bool fetches);
    void carry(Session& session, const Arena& arena, Range range, bool downloads);

    Clock& clock_;
    Plan plan_;
    std::optional<SimulatedFault> fault_;
    std::unique_ptr<DeviceSide> device_;
    bool placed_ = false;
    bool rested_ = false;
    std::uint32_t visitsToTally_ = 0;
};

} // namespace vrs
