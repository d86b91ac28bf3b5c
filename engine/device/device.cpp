#include "device/device.h"

#include "base/quantities.h"
#include "base/text.h"

#include <algorithm>
#include <regex>

namespace vrs {
namespace {

std::vector<unsigned long> pciNumbers(const std::string& address) {
    static const std::regex form("(?:([0-9a-f]{1,8}):)?([0-9a-f]{1,2}):([0-9a-f]{1,2})(?:\\.([0-7]))?");
    const auto text = folded(address.substr(0, 32));
    std::smatch parts;
    if (!std::regex_match(text, parts, form))
        return {};
    std::vector<unsigned long> numbers;
    for (const int part : {2, 3, 4, 1})
        if (parts[part].matched || part == 4)
            numbers.push_back(parts[part].matched ? std::stoul(parts[part], nullptr, 16) : 0);
    return numbers;
}

} // namespace

std::optional<bool> isSameCard(const DeviceInfo& a, const DeviceInfo& b) {
    if (!a.uuid.empty() && !b.uuid.empty())
        return a.uuid == b.uuid;
    return a.name == b.name ? std::nullopt : std::optional(false);
}

std::string pciAddressText(unsigned bus, unsigned device, unsigned function) {
    return fmt::format("{:02x}:{:02x}.{:x}", bus, device, function);
}

bool samePciAddress(const std::string& first, const std::string& second) {
    const auto a = pciNumbers(first);
    const auto b = pciNumbers(second);
    const auto shared = static_cast<std::ptrdiff_t>(std::min(a.size(), b.size()));
    return shared > 0 && std::equal(a.begin(), a.begin() + shared, b.begin());
}

std::string kindName(DeviceKind kind) {
    switch (kind) {
    case DeviceKind::DiscreteGpu:
        return say("discrete GPU");
    case DeviceKind::Accelerator:
        return say("accelerator");
    case DeviceKind::IntegratedGpu:
        return say("integrated GPU, uses system RAM");
    default:
        return say("CPU, tests system RAM");
    }
}

std::string cardName(const DeviceInfo& device) {
    if (device.problem.code == Cause::GpuMissing && device.pciAddress.empty())
        return fmt::format("missing-{}", device.deviceIndex);
    return device.pciAddress.empty() ? fmt::format("{}/{}", device.platformIndex, device.deviceIndex)
                                     : device.pciAddress;
}

std::string deviceLabel(const DeviceInfo& device) {
    if (device.problem.code == Cause::GpuMissing)
        return say("Missing GPU");
    if (device.problem.code == Cause::NoDevice)
        return joined({device.name.empty() ? say("Missing GPU") : device.name, device.pciAddress}, ", ");
    if (device.problem.code != Cause::None)
        return joined({say("Unreadable device {}/{}", device.platformIndex, device.deviceIndex), device.platform},
                      ", ");
    if (device.name.empty())
        return say("No device");
    // Two cards of one model differ in nothing else.
    const auto place = device.pciAddress.empty() && device.deviceIndex == 0 ? "" : cardName(device);
    return joined({device.name, formatBytes(device.memoryBytes), place}, ", ");
}

} // namespace vrs
