#include "device/reconcile.h"

#include "base/quantities.h"
#include "base/text.h"
#include "device/answers.h"

#include <algorithm>
#include <cstdlib>
#include <regex>
#include <set>
#include <tuple>

namespace vrs {
namespace {

bool overDirect3D(const DeviceInfo& device) {
    return device.platform == "OpenCLOn12";
}

bool isEmulator(const DeviceInfo& device) {
    return device.kind == DeviceKind::Cpu && device.answers.text("type") == "accelerator";
}

// Lower is better: the maker's driver before Mesa's or Microsoft's, then the newer one.
auto preference(const DeviceInfo& device) {
    const int rank = overDirect3D(device) || isEmulator(device)                    ? 2
                     : device.platform == "rusticl" || device.platform == "Clover" ? 1
                                                                                   : 0;
    return std::tuple(rank, -std::strtoll(device.driver.c_str(), nullptr, 10), device.platformIndex,
                      device.deviceIndex);
}

bool sameName(const std::string& a, const std::string& b) {
    const auto bare = [](const std::string& name) {
        return std::regex_replace(folded(name), std::regex(R"(\((tm|r)\)|nvidia|amd|intel|graphics)"), "");
    };
    return bare(a) == bare(b);
}

bool isOneCardTwice(const DeviceInfo& a, const DeviceInfo& b) {
    if (a.kind == DeviceKind::Cpu || b.kind == DeviceKind::Cpu)
        return a.kind == b.kind && isEmulator(a) != isEmulator(b);
    const bool sameUuid = !a.uuid.empty() && a.uuid == b.uuid;
    // OpenCLOn12 gives no identity but the name.
    if (a.pciAddress.empty() || b.pciAddress.empty())
        return sameUuid || (overDirect3D(a) != overDirect3D(b) && a.vendorId == b.vendorId && sameName(a.name, b.name));
    // Within one platform, partitions of a card share an address, and so can cards whose driver reports it wrongly.
    return (a.platformIndex != b.platformIndex || sameUuid) && samePciAddress(a.pciAddress, b.pciAddress);
}

const SystemCard* cardOf(const DeviceInfo& device, const Computer& computer) {
    const auto vendorsCards = std::ranges::count(computer.cards, device.vendorId, &SystemCard::vendorId);
    std::vector<const SystemCard*> fitting;
    for (const auto& card : computer.cards) {
        const bool fits = device.luid != 0 && card.luid != 0 ? device.luid == card.luid
                          : !device.pciAddress.empty() && !card.pciAddress.empty()
                              ? samePciAddress(device.pciAddress, card.pciAddress)
                              : vendorsCards == 1 || sameName(device.name, card.name);
        if (fits && card.vendorId == device.vendorId && device.kind != DeviceKind::Cpu)
            fitting.push_back(&card);
    }
    return fitting.size() == 1 ? fitting.front() : nullptr;
}

void adopt(DeviceInfo& device, const SystemCard& card, const Computer& computer) {
    device.pciDeviceId = card.deviceId;
    if (card.pciAddress.size() > device.pciAddress.size())
        device.pciAddress = card.pciAddress;
    // An Intel driver that is older than the card calls it "Intel(R) Graphics [0x56a1]".
    if (device.name.find("[0x") != std::string::npos && !card.name.empty())
        device.name = card.name;
    if (device.kind == DeviceKind::IntegratedGpu) {
        // ROCm takes buffers from ordinary RAM instead whenever it offers more than the carve-out.
        if (computer.system == "windows" || device.platform == "rusticl" ||
            device.memoryBytes <= scaled(card.memoryBytes, 1.02))
            device.carveOutBytes = card.memoryBytes;
    } else if (card.memoryBytes > scaled(device.memoryBytes, 1.01)) {
        // Older Rusticl reports 1 GiB for any card, but hands out all of it.
        device.offeredBytes = device.platform == "rusticl" ? 0 : device.memoryBytes;
        device.memoryBytes = card.memoryBytes;
    }
}

Values adviceFacts(const SystemCard& card, const DeviceList& list) {
    const bool mesa = std::ranges::any_of(list.platforms,
                                          [](const auto& p) { return p.second == "rusticl" || p.second == "Clover"; });
    Values facts{{"name", card.name},
                 {"vendor_id", card.vendorId},
                 {"system", list.computer.system},
                 {"kernel_driver", card.kernelDriver},
                 {"problem_code", card.problemCode},
                 {"pci_address", card.pciAddress},
                 {"obstacle", card.obstacle},
                 {"integrated", isIntegrated(card)},
                 {"unlisted", list.computer.nvidiaUnlisted && card.vendorId == nvidiaVendorId},
                 {"stale", list.computer.nvidiaStale && card.vendorId == nvidiaVendorId},
                 {"mesa", mesa},
                 {"no_loader", list.computer.noLoader}};
    const auto& environment = list.computer.environment;
    const auto narrows = [&](const char* variable) {
        return environment.contains(variable) && environment.at(variable) != Value("all");
    };
    for (const auto& [variable, vendorId] : allotmentVariables)
        if (card.vendorId == vendorId && narrows(variable))
            facts.set("variable", variable);
    const std::regex enablesDriver(card.vendorId == intelVendorId ? "iris(,|$)" : "radeonsi(,|$)");
    if (mesa && card.vendorId != nvidiaVendorId && narrows("RUSTICL_ENABLE") &&
        !std::regex_search(environment.text("RUSTICL_ENABLE"), enablesDriver))
        facts.set("variable", "RUSTICL_ENABLE");
    return facts;
}

void addListedCard(std::vector<SystemCard>& cards, const ListedDevice& device) {
    std::smatch ids;
    static const std::regex form(R"(PCI\\VEN_([0-9A-F]{4})&DEV_([0-9A-F]{4}))");
    if (device.compatibleIds.find(R"(PCI\CC_03)") == std::string::npos ||
        !std::regex_search(device.hardwareIds, ids, form))
        return;
    // Until a card has its maker's driver, Windows gives it the name of its own stand-in.
    const bool named = !device.service.empty() && device.service != "BasicDisplay";
    const SystemCard card{.name = named ? device.description : "",
                          .vendorId = static_cast<std::uint32_t>(std::stoul(ids[1], nullptr, 16)),
                          .deviceId = static_cast<std::uint32_t>(std::stoul(ids[2], nullptr, 16)),
                          .pciAddress = pciAddressText(device.bus, device.address >> 16, device.address & 0xFFFF),
                          .kernelDriver = device.service,
                          .problemCode = device.problemCode};
    const auto same = std::ranges::find_if(cards, [&](const SystemCard& known) {
        return known.vendorId == card.vendorId &&
               (known.pciAddress.empty() ? known.deviceId == card.deviceId
                                         : samePciAddress(known.pciAddress, card.pciAddress));
    });
    if (same == cards.end())
        cards.push_back(card);
    else if (same->pciAddress.empty())
        same->pciAddress = card.pciAddress;
}

} // namespace

void reconcile(DeviceList& list) {
    std::set<const SystemCard*> offered;
    // A device that cannot be matched may be any card of its vendor.
    std::set<std::uint32_t> vendorsInDoubt;
    for (auto& device : list.devices) {
        if (const auto* card = cardOf(device, list.computer)) {
            adopt(device, *card, list.computer);
            offered.insert(card);
        } else if (device.kind != DeviceKind::Cpu) {
            vendorsInDoubt.insert(device.vendorId);
        }
    }
    for (auto& device : list.devices)
        device.duplicate = std::ranges::any_of(list.devices, [&](const DeviceInfo& other) {
            return preference(other) < preference(device) && isOneCardTwice(device, other);
        });

    list.missing.clear();
    for (const auto& card : list.computer.cards)
        if (!offered.contains(&card) && !vendorsInDoubt.contains(card.vendorId))
            list.missing.push_back(adviceFacts(card, list));
    std::ranges::stable_sort(list.missing, {}, [](const Values& card) { return card.whole("integrated"); });
}

std::vector<SystemCard> windowsCards(std::vector<SystemCard> adapters, const std::vector<ListedDevice>& listed) {
    for (const auto& device : listed)
        addListedCard(adapters, device);
    std::erase_if(adapters, [](const SystemCard& card) { return card.pciAddress.empty(); });
    return adapters;
}

// Beside a discrete card under test, the others are an idle integrated GPU, or belong to other jobs of a cluster.
std::vector<Values> cardsPassedOver(const DeviceList& list, const std::vector<DeviceInfo>& tested) {
    return std::ranges::all_of(tested, &DeviceInfo::sharesHostMemory) ? list.missing : std::vector<Values>();
}

} // namespace vrs
