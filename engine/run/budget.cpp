#include "run/budget.h"

#include "preparation/page_file.h"
#include "system/host.h"

namespace vrs {

MemoryBudget budgetOf(const DeviceInfo& device, const CardFacts& card, SensorSource& sensors) {
    return {sensors.freeBytes(), availableHostBytes(), device.mayDriveDisplay || card.drivesDisplay.value_or(false),
            sensors.allowedBytes()};
}

std::optional<std::uint64_t> makeCommitRoom(std::uint64_t wantedBytes, const std::function<void(double)>& sleep) {
    if (availableCommitBytes()) {
        std::vector<std::shared_ptr<void>> pieces;
        growPageFile(wantedBytes,
                     {[] { return availableCommitBytes().value_or(0); },
                      [&](std::uint64_t bytes) { return pieces.emplace_back(holdCommit(bytes)) != nullptr; }, sleep});
    }
    return availableCommitBytes();
}

std::unique_ptr<AppendFile> awaitTurnToCommit(const std::function<void(double)>& sleep) {
    constexpr double patienceSeconds = 60;
    std::error_code none;
    return availableCommitBytes()
               ? awaitLock(fs::temp_directory_path(none) / "vramscope-commit.lock", patienceSeconds, sleep)
               : nullptr;
}

} // namespace vrs
