#include "preparation/sizing.h"
#include "device/answers.h"
#include "preparation/page_file.h"

#include <algorithm>

namespace vrs {
namespace {

std::uint64_t lessReserve(std::uint64_t bytes, std::uint64_t reserve) {
    return bytes - std::min(bytes / 2, reserve);
}

// What Windows or a Linux desktop may hold of the card's memory: when idle, and with a busy browser.
constexpr std::uint64_t desktopBytes = 1536 * MiB;
constexpr std::uint64_t busyDesktopBytes = 3 * GiB;
constexpr double nearlyFair = 0.9;

std::uint64_t withinHostRam(const DeviceInfo& device, const MemoryBudget& budget) {
    const auto host = budget.hostAvailableBytes;
    return std::min(device.usableBytes(), lessReserve(host, std::clamp(host / 8, 128 * MiB, 4 * GiB)));
}

std::uint64_t freeOfItsOwn(const DeviceInfo& device, const MemoryBudget& budget) {
    const auto own =
        device.sharesHostMemory() ? std::min(device.usableBytes(), device.carveOutBytes) : device.usableBytes();
    return std::min({own, budget.deviceFreeBytes.value_or(own), budget.allowedBytes.value_or(own)});
}

std::uint64_t withinCommit(std::uint64_t bytes, const MemoryBudget& budget) {
    return budget.commitBytes ? std::min(bytes, lessReserve(*budget.commitBytes, commitReserveBytes)) : bytes;
}

bool isCappedByCommit(const DeviceInfo& device, const MemoryBudget& budget) {
    return withinCommit(freeOfItsOwn(device, budget), budget) < freeOfItsOwn(device, budget);
}

std::uint64_t mostBytes(const DeviceInfo& device, const MemoryBudget& budget) {
    return withinCommit(
        std::max(freeOfItsOwn(device, budget), device.sharesHostMemory() ? withinHostRam(device, budget) : 0), budget);
}

std::uint64_t lessDesktop(const DeviceInfo& device, const MemoryBudget& budget) {
    const auto free = freeOfItsOwn(device, budget);
    // The link test reaches its full speed only if the driver has some room for its transfers.
    if (!budget.mayDriveDisplay)
        return lessReserve(free, std::clamp(free / 1000, 32 * MiB, 96 * MiB));
    const auto size = device.sharesHostMemory() ? device.carveOutBytes : device.usableBytes();
    const auto leavingRoom = lessReserve(free, std::min(size / 16, 512 * MiB));
    // Where free memory is unknown, the reserve must also cover what the desktop holds already.
    return budget.deviceFreeBytes ? leavingRoom : std::min(leavingRoom, size - std::min(size / 8, desktopBytes));
}

// Each set bit of the size becomes a buffer, and tiny buffers cost launches.
std::uint64_t tidied(std::uint64_t bytes) {
    const auto unit = bytes >= GiB ? 16 * MiB : MiB;
    return bytes / unit * unit;
}

std::uint64_t fairBytes(const DeviceInfo& device, const MemoryBudget& budget) {
    if (device.sharesHostMemory() && device.kind != DeviceKind::Cpu)
        return automaticBytes(device, budget);
    if (device.kind == DeviceKind::Cpu || lacksResizableBar(device) || !budget.mayDriveDisplay)
        return device.memoryBytes;
    const auto besideDesktop = device.memoryBytes - std::min(device.memoryBytes, desktopBytes);
    return std::max(automaticBytes(device, {freeOfItsOwn(device, budget)}), automaticBytes(device, {besideDesktop}));
}

} // namespace

std::uint64_t automaticBytes(const DeviceInfo& device, const MemoryBudget& budget) {
    const auto shared = device.sharesHostMemory() ? withinHostRam(device, budget) : 0;
    // A CPU is there to try the program out, and would need many minutes for one iteration over more.
    if (device.kind == DeviceKind::Cpu)
        return tidied(std::min(shared / 2, 512 * MiB));
    return tidied(withinCommit(
        std::max(lessDesktop(device, budget), std::min(shared - shared / 8, budget.hostAvailableBytes / 2)), budget));
}

Coverage forecastCoverage(const DeviceInfo& device, const MemoryBudget& budget) {
    return {.bytesTested = automaticBytes(device, budget), .fairBytes = fairBytes(device, budget)};
}

std::uint64_t bytesToCommit(const SizeRequest& request, const DeviceInfo& device, MemoryBudget budget) {
    budget.commitBytes.reset();
    // A percentage is of all that is free, which the page file would otherwise cut first.
    return request.kind == SizeRequest::Kind::Percent ? mostBytes(device, budget)
                                                      : sizeTarget(request, device, budget).wantedBytes;
}

SizeTarget sizeTarget(const SizeRequest& request, const DeviceInfo& device, const MemoryBudget& budget) {
    const auto most = mostBytes(device, budget);
    const auto fair = fairBytes(device, budget);
    if (request.kind == SizeRequest::Kind::Bytes) {
        if (request.bytes > most)
            throw StartFailure(Cause::SizeNotFree, {{"wanted_bytes", request.bytes},
                                                    {"free_bytes", most},
                                                    {"device_bytes", device.memoryBytes},
                                                    {"page_file", isCappedByCommit(device, budget)}});
        return {request.bytes, request.bytes, request.bytes, fair};
    }
    const bool percent = request.kind == SizeRequest::Kind::Percent;
    const auto wanted = tidied(percent                                  ? scaled(most, request.percent / 100)
                               : request.kind == SizeRequest::Kind::Max ? most
                                                                        : automaticBytes(device, budget));
    if (wanted == 0)
        throw StartFailure(Cause::NothingFree, {{"free_bytes", most}});
    // No driver gives away the very last of its free memory, so 100% has to allow for a little less.
    const auto nearlyAll = std::min(wanted, scaled(most, 0.95));
    if (percent)
        return {wanted, nearlyAll, nearlyAll, fair};
    // A part of a card that other programs have filled says little about the card. A browser alone
    // leads to a warning at most.
    const bool automatic = request.kind == SizeRequest::Kind::Default;
    constexpr auto smallestArcBytes = 4 * GiB;
    const auto size = device.memoryBytes;
    const auto besideBrowser =
        budget.mayDriveDisplay ? automaticBytes(device, {size - std::min(size / 4 * 3, busyDesktopBytes)}) : fair;
    const auto half = lacksResizableBar(device) ? std::max(size, smallestArcBytes) / 2
                                                : std::min(size / 2, scaled(std::min(fair, besideBrowser), nearlyFair));
    const auto meaningful = device.sharesHostMemory() ? 0 : automatic ? half : std::min(GiB, half);
    return {wanted, 1, std::max(wanted / 2, meaningful), fair};
}

bool coversLittle(std::uint64_t bytesTested, const DeviceInfo& device, std::uint64_t fairBytes) {
    return bytesTested < std::min(scaled(device.memoryBytes, 0.75), scaled(fairBytes, nearlyFair));
}

std::vector<Notice> coverageNotices(const SizeRequest& request, const DeviceInfo& device, const MemoryBudget& budget,
                                    std::uint64_t bytesTested) {
    if (device.sharesHostMemory())
        return {{Notice::SystemRam, {{"cpu", device.kind == DeviceKind::Cpu}}}};
    if (lacksResizableBar(device))
        return {{Notice::SmallBar, {{"bytes", device.usableBytes()}}}};
    if (request.wantsAll() && coversLittle(bytesTested, device, fairBytes(device, budget)))
        return {{isCappedByCommit(device, budget) ? Notice::SmallPageFile : Notice::LowCoverage,
                 {{"share", ratio(bytesTested, device.memoryBytes)}}}};
    return {};
}

} // namespace vrs
