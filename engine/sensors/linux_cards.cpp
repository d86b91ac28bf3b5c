#include "sensors/sensors.h"

#include "base/text.h"
#include "device/answers.h"
#include "sensors/sysfs_files.h"

#include <algorithm>
#include <fstream>
#include <regex>

namespace vrs {
namespace {

std::string familyOf(const std::string& release) {
    for (const auto* family : {"debian", "fedora", "arch", "suse"})
        if (std::regex_search(release, std::regex(fmt::format(R"((^|\n)ID(_LIKE)?=[^\n]*\b{}\b)", family))))
            return family;
    return "linux";
}

// In the list of PCI ids, a vendor's line is followed by its devices, such as "\t2204  GA102 [GeForce RTX 3090]".
std::string nameIn(const std::string& ids, const SystemCard& card) {
    const auto vendor = ids.find(fmt::format("\n{:04x}  ", card.vendorId));
    auto vendorEnd = ids.find('\n', vendor + 1);
    while (vendorEnd != std::string::npos && (ids[vendorEnd + 1] == '\t' || ids[vendorEnd + 1] == '#'))
        vendorEnd = ids.find('\n', vendorEnd + 1);
    const auto key = fmt::format("\n\t{:04x}  ", card.deviceId);
    const auto found = ids.find(key, vendor);
    if (found >= vendorEnd)
        return {};
    const auto line = ids.substr(found + key.size(), ids.find('\n', found + 1) - found - key.size());
    // The name of its chip may be all that shows an APU.
    const auto model = plainText(std::regex_replace(line, std::regex(R"(.*\[(.*)\])"), "$1"));
    const auto isApu = [&](const std::string& name) { return isIntegrated({.name = name, .vendorId = card.vendorId}); };
    return isApu(line) && !isApu(model) ? plainText(line) : model;
}

bool isThere(const fs::path& path) {
    std::error_code none;
    return fs::exists(path, none);
}

bool hasNvidiaLibrary(const fs::path& root) {
    return std::ranges::any_of(std::array{"usr/lib/x86_64-linux-gnu", "usr/lib64", "usr/lib"},
                               [&](const char* folder) { return isThere(root / folder / "libnvidia-opencl.so.1"); });
}

bool listsDriver(const fs::path& root, std::string_view library) {
    return std::ranges::any_of(entriesOf(root / "etc/OpenCL/vendors"), [&](const fs::path& file) {
        return readSmallFile(file).find(library) != std::string::npos;
    });
}

bool isForbidden(const fs::path& deviceFile) {
    return isThere(deviceFile) && !std::fstream(deviceFile, std::ios::in | std::ios::out);
}

// A container gets the device files of its own cards alone, and may not see the driver's record of the others.
bool isWithheldByNvidia(const SystemCard& card, const fs::path& root) {
    const auto records = root / "proc/driver/nvidia/gpus";
    const auto information = readSmallFile(records / card.pciAddress / "information");
    std::smatch minor;
    return isThere(root / "dev/nvidiactl") && isThere(records) &&
           (std::regex_search(information, minor, std::regex(R"(Device Minor:\s*(\d+))"))
                ? !isThere(root / ("dev/nvidia" + minor[1].str()))
                : !isThere(records / card.pciAddress));
}

// It matters only for a card that OpenCL turns out not to offer.
std::string obstacleFor(const SystemCard& card, const fs::path& root) {
    const bool nvidia = card.vendorId == nvidiaVendorId;
    const std::string driver = nvidia ? "nvidia" : "amdgpu";
    if (card.kernelDriver.empty())
        return card.vendorId != intelVendorId && isThere(root / "sys/module" / driver) ? obstacles::notStarted : "";
    if (nvidia && card.kernelDriver == driver && isWithheldByNvidia(card, root))
        return obstacles::withheld;
    if (nvidia)
        return card.kernelDriver == driver && hasNvidiaLibrary(root) ? obstacles::notStarted : "";
    for (const auto& node : entriesOf(root / "sys/bus/pci/devices" / card.pciAddress / "drm"))
        if (const auto file = root / "dev/dri" / node.filename();
            textOf(file.filename()).starts_with("renderD") && (!isThere(file) || isForbidden(file)))
            return isThere(file) ? obstacles::forbidden : obstacles::withheld;
    return card.kernelDriver == driver && listsDriver(root, "libamdocl") && isForbidden(root / "dev/kfd")
               ? obstacles::forbidden
               : "";
}

} // namespace

Computer readLinuxComputer(const fs::path& root) {
    constexpr std::int64_t displayClass = 3;
    Computer computer{familyOf(readSmallFile(root / "etc/os-release"))};
    if (readSmallFile(root / "proc/sys/kernel/osrelease").find("microsoft") != std::string::npos)
        computer.system = "wsl";
    computer.nvidiaUnlisted = hasNvidiaLibrary(root) && !listsDriver(root, "libnvidia-opencl");
    auto devices = entriesOf(root / "sys/bus/pci/devices");
    std::ranges::sort(devices);
    std::string ids;
    for (const auto& device : devices) {
        if (numberIn(device / "class").value_or(0) >> 16 != displayClass)
            continue;
        std::error_code noDriver;
        SystemCard card{.vendorId = static_cast<std::uint32_t>(numberIn(device / "vendor").value_or(0)),
                        .deviceId = static_cast<std::uint32_t>(numberIn(device / "device").value_or(0)),
                        .pciAddress = textOf(device.filename()),
                        .memoryBytes = static_cast<std::uint64_t>(numberIn(device / "mem_info_vram_total").value_or(0)),
                        .kernelDriver = textOf(fs::read_symlink(device / "driver", noDriver).filename())};
        if (ids.empty())
            ids = readSmallFile(root /
                                (computer.system == "debian" ? "usr/share/misc/pci.ids" : "usr/share/hwdata/pci.ids"));
        card.name = nameIn(ids, card);
        card.obstacle = obstacleFor(card, root);
        computer.cards.push_back(std::move(card));
    }
    return computer;
}

} // namespace vrs
