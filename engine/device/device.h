#pragma once

#include "base/cause.h"

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace vrs {

/// From the best default to the worst.
enum class DeviceKind { DiscreteGpu, Accelerator, IntegratedGpu, Cpu };
inline constexpr std::array deviceKindIds{"discrete_gpu", "accelerator", "integrated_gpu", "cpu"};

inline constexpr std::uint32_t nvidiaVendorId = 0x10DE;
inline constexpr std::uint32_t amdVendorId = 0x1002;
inline constexpr std::uint32_t intelVendorId = 0x8086;

struct DeviceInfo {
    unsigned platformIndex = 0;
    /// Within the platform: GPUs, then accelerators, then CPUs.
    unsigned deviceIndex = 0;
    std::string platform;
    std::string name;
    std::string vendor;
    std::string driver;
    std::uint32_t vendorId = 0;
    DeviceKind kind = DeviceKind::DiscreteGpu;
    std::uint64_t memoryBytes = 0;
    std::uint64_t maxBufferBytes = 0;
    /// "0000:01:00.0", or "01:00.0" where the driver does not give the domain.
    std::string pciAddress;
    std::string uuid;
    /// Windows' id for the adapter; it changes at each boot.
    std::uint64_t luid = 0;
    bool mayDriveDisplay = true;
    /// Another entry is the same card, through a better driver.
    bool duplicate = false;
    /// Why the device, or its whole platform, could not be read. Little else is known of it then.
    Cause problem;
    /// What the driver itself said. The fields above are drawn from it, and from what the system knows.
    Values answers;
    /// If the system knows a larger size than the driver offers, that is memoryBytes, and this is the driver's.
    std::uint64_t offeredBytes = 0;
    /// RAM that the firmware has set aside for an integrated GPU, and that the system cannot use.
    std::uint64_t carveOutBytes = 0;
    std::uint32_t pciDeviceId = 0;

    [[nodiscard]] bool sharesHostMemory() const { return kind >= DeviceKind::IntegratedGpu; }
    [[nodiscard]] std::uint64_t usableBytes() const { return offeredBytes != 0 ? offeredBytes : memoryBytes; }
    bool operator==(const DeviceInfo&) const = default;
};

/// Device Manager's code for a device that the user has disabled.
inline constexpr std::uint32_t disabledProblemCode = 22;

namespace obstacles {
/// The user may not open the card's device files.
inline constexpr const char* forbidden = "not_permitted";
/// The driver is loaded, and has not got the card to work.
inline constexpr const char* notStarted = "not_started";
/// Its device files are not there, as in a container that was given other cards.
inline constexpr const char* withheld = "withheld";
} // namespace obstacles

/// A graphics card as the operating system knows it, whether or not it has an OpenCL driver. 0 means unknown.
struct SystemCard {
    std::string name;
    std::uint32_t vendorId = 0;
    std::uint32_t deviceId = 0;
    std::string pciAddress;
    std::uint64_t luid = 0;
    std::uint64_t memoryBytes = 0;
    std::string kernelDriver;
    /// The code of Windows' Device Manager, such as 43.
    std::uint32_t problemCode = 0;
    /// On Linux, the id of what keeps an installed driver from offering it: one of `obstacles`, or empty.
    std::string obstacle;

    bool operator==(const SystemCard&) const = default;
};

struct Computer {
    /// "windows", "wsl", or the family of a Linux: "debian", "fedora", "arch", "suse" or "linux".
    std::string system;
    std::uint64_t hostAvailableBytes = 0;
    std::vector<SystemCard> cards;
    /// The variables that steer OpenCL drivers, as the user set them.
    Values environment;
    /// Whether the ICD loader is missing, through which all drivers are found.
    bool noLoader = false;
    /// NVIDIA's OpenCL library is installed, but no .icd file tells the loader of it.
    bool nvidiaUnlisted = false;
    /// NVIDIA's driver has been updated since the computer started. That is asked only if it offers no card.
    bool nvidiaStale = false;

    bool operator==(const Computer&) const = default;
};

struct DeviceList {
    std::vector<DeviceInfo> devices;
    std::vector<DeviceInfo> unreadable;
    /// If a driver crashed the ICD loader itself: the .icd files that are safe to load.
    std::vector<std::string> soundDrivers;
    /// The names of all platforms by number, those without a device too.
    std::map<unsigned, std::string> platforms;
    Computer computer;
    /// Cards that the system has and OpenCL lacks, each with the facts on which the advice depends.
    std::vector<Values> missing;

    void add(const DeviceInfo& device) {
        (device.problem.code == Cause::None ? devices : unreadable).push_back(device);
    }
};

/// By UUID. Without one, it is empty for two cards of the same model.
std::optional<bool> isSameCard(const DeviceInfo& a, const DeviceInfo& b);
/// Such as "01:00.0", with no domain.
std::string pciAddressText(unsigned bus, unsigned device, unsigned function);
/// True if both name the same PCI function; a missing domain matches any.
bool samePciAddress(const std::string& first, const std::string& second);

std::string kindName(DeviceKind kind);
/// What tells it from the computer's other devices, in every output, and what -g takes: its PCI address, or else P/N.
std::string cardName(const DeviceInfo& device);
/// Name, size and, where known, PCI address.
std::string deviceLabel(const DeviceInfo& device);

} // namespace vrs
