#pragma once

#include "record/events.h"

namespace vrs {

struct MemoryBudget {
    /// Free memory on the card, where some source knows it.
    std::optional<std::uint64_t> deviceFreeBytes;
    std::uint64_t hostAvailableBytes = 0;
    bool mayDriveDisplay = true;
    /// How much Windows lets this process keep on the card. It takes no account of what the desktop holds.
    std::optional<std::uint64_t> allowedBytes;
    /// See availableCommitBytes.
    std::optional<std::uint64_t> commitBytes;
};

struct SizeTarget {
    std::uint64_t wantedBytes = 0;
    /// With less than this the run does not start.
    std::uint64_t requiredBytes = 0;
    /// With less than this the run goes on, but cannot pass.
    std::uint64_t sufficientBytes = 0;
    /// See Coverage::fairBytes.
    std::uint64_t fairBytes = 0;
};

/// The largest cache of any known GPU. The size that OpenCL reports is far below the real one.
inline constexpr std::uint64_t assumedCacheBytes = 256 * MiB;

/// How much must be swept for nearly all of it to reach the memory chips.
constexpr std::uint64_t bytesPastCache(std::uint64_t cacheBytes = assumedCacheBytes) {
    return 4 * cacheBytes;
}

std::uint64_t automaticBytes(const DeviceInfo& device, const MemoryBudget& budget);

/// Of a test of the automatic size that began now.
Coverage forecastCoverage(const DeviceInfo& device, const MemoryBudget& budget);

/// Throws StartFailure if the request is more than the device can give.
SizeTarget sizeTarget(const SizeRequest& request, const DeviceInfo& device, const MemoryBudget& budget);

/// What sizeTarget would want if the page file were large enough.
std::uint64_t bytesToCommit(const SizeRequest& request, const DeviceInfo& device, MemoryBudget budget);

/// Whether this much is neither most of the card, nor nearly all that its desktop leaves.
bool coversLittle(std::uint64_t bytesTested, const DeviceInfo& device, std::uint64_t fairBytes);

/// What a reader must know about a test of this much memory on this device.
std::vector<Notice> coverageNotices(const SizeRequest& request, const DeviceInfo& device, const MemoryBudget& budget,
                                    std::uint64_t bytesTested);

} // namespace vrs
