#pragma once

#include "base/quantities.h"
#include "memtests/steps.h"
#include "record/notice.h"
#include <span>

namespace vrs {

class Executor;
struct Session;

/// The one place where a simulated fault, or a test, gets between the shipped kernels and the memory.
class MemoryHook {
public:
    /// The size of the zeroed device memory that the source finds at `memory.hook`.
    static constexpr std::size_t stateBytes = KiB;

    virtual ~MemoryHook() = default;

    /// OpenCL C that takes the place of kernels/memory.cl.
    [[nodiscard]] virtual std::string source() const = 0;
    /// Called once, before the first check of all memory. What it returns goes into the record.
    virtual std::optional<Notice> beginTesting(Executor& /*executor*/) { return std::nullopt; }
    /// Called before each launch that starts at `offset`. Returns the offset that the launch really reaches.
    virtual std::uint64_t beforeLaunch(Session& /*session*/, std::uint64_t offset) { return offset; }
    [[nodiscard]] virtual std::uint64_t maxLaunchBytes() const { return GiB; }
    /// Sees the data of the link test when it has come back from the device.
    virtual void afterDownload(std::span<std::uint32_t> /*words*/) {}
    /// What the cache test is to use on a device whose cache cannot be measured.
    [[nodiscard]] virtual std::uint64_t pretendedCacheBytes() const { return 0; }
};

} // namespace vrs
