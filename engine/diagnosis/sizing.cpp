#include "diagnosis/sizing.h"

#include <algorithm>

namespace vrs {
namespace {

std::uint64_t lessReserve(std::uint64_t bytes, std::uint64_t reserve) {
    return bytes - std::min(bytes / 2, reserve);
}

std::uint64_t mostBytes(const DeviceInfo& device, const MemoryBudget& budget) {
    if (!device.sharesHostMemory())
        return std::min(device.memoryBytes, budget.deviceFreeBytes.value_or(device.memoryBytes));
    const auto host = budget.hostAvailableBytes;
    return std::min(device.memoryBytes, lessReserve(host, std::clamp(host / 8, 128 * MiB, 4 * GiB)));
}

std::uint64_t defaultBytes(const DeviceInfo& device, const MemoryBudget& budget) {
    const auto most = mostBytes(device, budget);
    // A CPU is there to try the program out, and would need many minutes for one iteration over more.
    if (device.kind == DeviceKind::Cpu)
        return std::min(most / 2, 512 * MiB);
    if (device.sharesHostMemory())
        return std::min(most - most / 8, budget.hostAvailableBytes / 2);
    if (!budget.mayDriveDisplay)
        return lessReserve(most, 32 * MiB);
    // Where free memory is unknown, the reserve must also cover what the desktop holds already.
    return lessReserve(most, budget.deviceFreeBytes ? std::min(device.memoryBytes / 16, 512 * MiB)
                                                    : std::min(device.memoryBytes / 8, 1536 * MiB));
}

// Each set bit of the size becomes a buffer, and tiny buffers cost launches.
std::uint64_t tidied(std::uint64_t bytes) {
    const auto unit = bytes >= GiB ? 16 * MiB : MiB;
    return bytes / unit * unit;
}

} // namespace

SizeTarget sizeTarget(const SizeRequest& request, const DeviceInfo& device, const MemoryBudget& budget) {
    const auto most = mostBytes(device, budget);
    if (request.kind == SizeRequest::Kind::Bytes) {
        if (request.bytes > most)
            throw StartFailure(
                Cause::SizeNotFree,
                {{"wanted_bytes", request.bytes}, {"free_bytes", most}, {"device_bytes", device.memoryBytes}});
        return {request.bytes, request.bytes, request.bytes};
    }
    const bool percent = request.kind == SizeRequest::Kind::Percent;
    const auto wanted = tidied(percent                                  ? scaled(most, request.percent / 100)
                               : request.kind == SizeRequest::Kind::Max ? most
                                                                        : defaultBytes(device, budget));
    if (wanted == 0)
        throw StartFailure(Cause::NothingFree, {{"free_bytes", most}});
    // No driver gives away the very last of its free memory, so 100% has to allow for a little less.
    const auto nearlyAll = std::min(wanted, scaled(most, 0.95));
    if (percent)
        return {wanted, nearlyAll, nearlyAll};
    // A part of a card that other programs have filled says little about the card.
    const bool automatic = request.kind == SizeRequest::Kind::Default;
    const auto meaningful = device.sharesHostMemory() ? 0
                            : automatic               ? device.memoryBytes / 2
                                                      : std::min(GiB, device.memoryBytes / 2);
    return {wanted, 1, std::max(wanted / 2, meaningful)};
}

std::vector<Notice> coverageNotices(const SizeRequest& request, const DeviceInfo& device, std::uint64_t bytesTested) {
    std::vector<Notice> notices;
    if (device.sharesHostMemory())
        notices.push_back({Notice::SystemRam, {{"cpu", device.kind == DeviceKind::Cpu}}});
    if (device.kind != DeviceKind::Cpu && bytesTested < 4 * assumedCacheBytes)
        notices.push_back({Notice::FitsCache, {{"bytes", bytesTested}}});
    const bool wantedAll = request.kind == SizeRequest::Kind::Default || request.kind == SizeRequest::Kind::Max;
    if (const double share = ratio(bytesTested, device.memoryBytes);
        wantedAll && !device.sharesHostMemory() && share < 0.75)
        notices.push_back({Notice::LowCoverage, {{"share", share}}});
    return notices;
}

} // namespace vrs
