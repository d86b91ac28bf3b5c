#pragma once

#include "base/quantities.h"
#include "memtests/steps.h"
#include "record/notice.h"
#include <span>

namespace vrs {

class Arena;
class Executor;
struct Session;

/// The one place where a simulated fault, or a test, gets between the shipped kernels and the memory.
class MemoryHook {
public:
    /// The size of the zeroed device memory that the source finds at `memory.hook`.
    static constexpr std::size_t stateBytes = 2 * KiB;

    virtual ~MemoryHook() = default;

    /// OpenCL C that takes the place of kernels/memory.cl.
    [[nodiscard]] virtual std::string source() const = 0;
    /// Called once, before the first check of all memory. What it returns goes into the record.
    virtual std::optional<Notice> beginTesting(Executor& /*executor*/) { return std::nullopt; }
    /// Called before each launch that starts at `offset`. Returns the offset that the launch really reaches.
    virtual std::uint64_t beforeLaunch(Session& /*session*/, const Arena& /*arena*/, std::uint64_t offset) {
        return offset;
    }
    [[nodiscard]] virtual std::uint64_t maxLaunchBytes() const { return GiB; }
    /// Called when the device is left idle for a while.
    virtual void beforeRest() {}
    /// Called when the host has written this range.
    virtual void afterUpload(Session& /*session*/, const Arena& /*arena*/, Range /*range*/) {}
    /// May do a download in place of the driver, and then returns true.
    virtual bool download(Session& /*session*/, const Arena& /*arena*/, std::uint64_t /*offset*/,
                          std::span<std::uint32_t> /*words*/) {
        return false;
    }
    /// Called when the first `bytes` of the session's tally have been cleared, and before the host reads them.
    virtual void afterClearingTally(Session& /*session*/, std::size_t /*bytes*/) {}
    virtual void beforeFetchingTally(Session& /*session*/, std::size_t /*bytes*/) {}
    /// What the cache test is to use on a device whose cache cannot be measured.
    [[nodiscard]] virtual std::uint64_t pretendedCacheBytes() const { return 0; }
};

} // namespace vrs
