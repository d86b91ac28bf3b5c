#include "device/choice.h"

#include "base/quantities.h"
#include "base/text.h"
#include "device/answers.h"

#include <algorithm>
#include <iterator>
#include <regex>
#include <set>
#include <sstream>
#include <tuple>

namespace vrs {
namespace {

std::vector<DeviceInfo> devicesWhere(std::vector<DeviceInfo> devices, const auto& wanted) {
    std::erase_if(devices, [&](const DeviceInfo& device) { return !wanted(device); });
    return devices;
}

bool lacksCard(const DeviceList& list) {
    return std::ranges::any_of(list.missing, [](const Values& card) { return card.whole("integrated") == 0; });
}

// It belongs to another container or virtual machine, or the user has switched it off.
bool isOutOfReach(const Values& card) {
    return card.text("kernel_driver") == "vfio-pci" || card.text("obstacle") == obstacles::withheld ||
           card.whole("problem_code") == disabledProblemCode;
}

// NVIDIA's driver shows a process only one slice of a card that MIG has split.
bool hasSlices(const DeviceList& list) {
    const auto isSlice = [](const DeviceInfo& device) { return device.name.find(" MIG ") != std::string::npos; };
    return list.computer.environment.text("CUDA_VISIBLE_DEVICES").find("MIG-") != std::string::npos ||
           std::ranges::any_of(list.devices, isSlice);
}

// A bare number means "that GPU", and names no CPU.
bool namesDevices(const DeviceChoice& choice) {
    return choice.platform || std::ranges::any_of(choice.devices, [](const std::string& name) {
               return name.find_first_of("/:") != std::string::npos;
           });
}

struct NoSuchDevice : InputError {
    using InputError::InputError;
};

DeviceInfo findNamed(const std::vector<DeviceInfo>& devices, const std::string& name) {
    if (name.find(':') != std::string::npos) {
        const auto found = devicesWhere(devices, [&](const auto& d) { return samePciAddress(d.pciAddress, name); });
        if (found.empty())
            throw NoSuchDevice(say("No device has the PCI address '{}'. --list shows the devices.", plainText(name)));
        if (std::ranges::count(found, false, &DeviceInfo::duplicate) > 1)
            throw InputError(say("Several devices match '{}'. Choose one by its number.", plainText(name)));
        return bestDevice(found);
    }
    const auto slash = name.find('/');
    const auto platform = slash == std::string::npos ? bestDevice(devices).platformIndex
                                                     : parseWhole(name.substr(0, slash), say("The platform"));
    const auto index = parseWhole(name.substr(slash + 1), say("The device"));
    for (const auto& device : devices)
        if (device.platformIndex == platform && device.deviceIndex == index)
            return device;
    for (auto device : devices)
        if (device.platformIndex == platform && device.problem.code != Cause::None) {
            device.deviceIndex = static_cast<unsigned>(index);
            return device;
        }
    throw NoSuchDevice(say("Platform {} has no device {}. --list shows the devices.", platform, index));
}

std::vector<DeviceInfo> choosePresent(const DeviceList& list, const DeviceChoice& choice) {
    auto devices = list.devices;
    // A driver that is merely too old is often installed beside one that works.
    std::ranges::copy_if(list.unreadable, std::back_inserter(devices), [&](const DeviceInfo& device) {
        return device.problem.code != Cause::OldOpenCl || choice.platform;
    });
    if (!namesDevices(choice) && !list.devices.empty()) {
        if (const auto* usual = defaultDevice(list); usual == nullptr)
            devices = devicesWhere(list.unreadable, mayBeCard);
        else if (usual->kind == DeviceKind::Cpu && choice.needsGpu)
            devices.clear();
    }
    if (devices.empty())
        throw StartFailure(Cause::NoDevice, noDeviceFacts(list));
    const auto candidates =
        devicesWhere(devices, [&](const auto& d) { return !choice.platform || d.platformIndex == *choice.platform; });
    if (candidates.empty())
        throw InputError(say("There is no platform {} with a device. --list shows the devices.", *choice.platform));
    if (choice.allGpus) {
        auto gpus = devicesWhere(
            candidates, [&](const auto& d) { return d.kind != DeviceKind::Cpu && (choice.platform || !d.duplicate); });
        if (gpus.empty() && !list.missing.empty())
            throw StartFailure(Cause::NoDevice, noDeviceFacts(list));
        if (gpus.empty())
            throw InputError(say("No GPU was found. --list shows the devices."));
        // A driver that cannot be read may be the missing card's, and already has a result.
        if (!choice.platform && choice.expectedGpus == 0 && std::ranges::none_of(list.unreadable, mayBeCard))
            for (const auto& card : cardsLeftOut(list))
                gpus.push_back({.name = card.text("name"),
                                .pciAddress = card.text("pci_address"),
                                .problem = {Cause::NoDevice, card}});
        return gpus;
    }
    if (choice.devices.empty())
        return {bestDevice(candidates)};
    std::vector<DeviceInfo> chosen;
    for (const auto& name : choice.devices)
        try {
            const auto device = findNamed(candidates, name);
            if (std::ranges::find(chosen, device) != chosen.end())
                throw InputError(say("The device '{}' is named twice.", plainText(name)));
            chosen.push_back(device);
        } catch (const NoSuchDevice&) {
            // A card that is expected and absent gets a result of its own.
            if (choice.expectedGpus == 0)
                throw;
        }
    for (const auto& other : candidates)
        if (!chosen.empty() && other.platformIndex == chosen.back().platformIndex &&
            std::to_string(other.deviceIndex) == choice.wordAfterDevices && std::ranges::count(chosen, other) == 0)
            throw InputError(say("'{0}' could be a device or a size. Write -g {1},{0} for both devices, or --size {0}.",
                                 choice.wordAfterDevices, plainText(joined(choice.devices, ","))));
    return chosen;
}

// Each card is counted under the one driver of its maker that shows the most. An integrated GPU is not what a cluster
// expects, unless it is one of the compute chips that share the computer's memory.
std::uint64_t cardsFound(const DeviceList& list) {
    std::map<std::uint32_t, std::map<unsigned, std::uint64_t>> byVendorAndPlatform;
    for (const auto& device : list.devices)
        if (!device.duplicate && (!device.sharesHostMemory() || (device.kind == DeviceKind::IntegratedGpu &&
                                                                 (device.vendorId == nvidiaVendorId ||
                                                                  device.answers.text("name").starts_with("gfx942")))))
            ++byVendorAndPlatform[device.vendorId][device.platformIndex];
    std::uint64_t found = 0;
    for (const auto& [vendor, byPlatform] : byVendorAndPlatform)
        found += std::ranges::max_element(byPlatform, {}, [](const auto& entry) { return entry.second; })->second;
    return found;
}

// A driver stops reading such a list at the first name that is no card's.
std::ptrdiff_t cardsNamedIn(const std::string& allotment, std::ptrdiff_t cardsOnBus) {
    static const std::regex form(R"((\d{1,2})|GPU-\w+)");
    std::istringstream names(allotment);
    std::ptrdiff_t count = 0;
    std::smatch parts;
    for (std::string name; std::getline(names, name, ',') && std::regex_match(name, parts, form) &&
                           (!parts[1].matched || std::stoi(parts[1]) < cardsOnBus);)
        ++count;
    return count;
}

// Those that the job's variables give it, and that are on the bus but not in OpenCL. Slurm sets every vendor's
// variable, so only a vendor that shows some card counts.
std::uint64_t cardsAllottedButAbsent(const DeviceList& list) {
    std::map<std::uint32_t, std::set<std::ptrdiff_t>> allottedByVendor;
    for (const auto& [variable, vendorId] : allotmentVariables)
        if (const auto value = list.computer.environment.find(variable);
            value != list.computer.environment.end() && value->second != Value("all"))
            allottedByVendor[vendorId].insert(
                cardsNamedIn(std::get<std::string>(value->second.content),
                             std::ranges::count(list.computer.cards, vendorId, &SystemCard::vendorId)));
    std::ptrdiff_t absent = 0;
    for (const auto& vendor : allottedByVendor) {
        const auto shown = std::ranges::count_if(list.devices, [&](const DeviceInfo& device) {
            return device.vendorId == vendor.first && !device.duplicate;
        });
        const auto lacking = std::ranges::count_if(list.missing, [&](const Values& card) {
            return card.whole("vendor_id") == vendor.first && card.whole("integrated") == 0 && !isOutOfReach(card);
        });
        // Of two variables, each narrows what the other has left.
        if (shown > 0)
            absent += std::clamp(*vendor.second.begin() - shown, {}, lacking);
    }
    return static_cast<std::uint64_t>(absent);
}

} // namespace

// A driver that is merely too old is often installed beside one that works.
bool mayBeCard(const DeviceInfo& unreadable) {
    return !unreadable.sharesHostMemory() && unreadable.problem.code != Cause::OldOpenCl;
}

std::vector<Values> cardsLeftOut(const DeviceList& list) {
    auto cards = list.missing;
    std::erase_if(cards, [](const Values& card) {
        return card.whole("integrated") != 0 || card.has("variable") || isOutOfReach(card);
    });
    return cards;
}

Values noDeviceFacts(const DeviceList& list) {
    auto facts = list.missing.empty() ? Values{{"system", list.computer.system}} : list.missing.front();
    facts.set("no_loader", list.computer.noLoader);
    const bool mayBeNvidia = facts.whole("vendor_id") != amdVendorId && facts.whole("vendor_id") != intelVendorId;
    facts.set("unlisted", list.computer.nvidiaUnlisted && mayBeNvidia);
    facts.set("stale", list.computer.nvidiaStale && mayBeNvidia);
    return facts;
}

const DeviceInfo& bestDevice(const std::vector<DeviceInfo>& devices) {
    return *std::ranges::min_element(devices, {}, [](const DeviceInfo& device) {
        return std::tuple(device.problem.code != Cause::None, device.duplicate, device.kind, ~device.memoryBytes);
    });
}

const DeviceInfo* defaultDevice(const DeviceList& list) {
    if (list.devices.empty())
        return nullptr;
    const auto& best = bestDevice(list.devices);
    return best.sharesHostMemory() && (lacksCard(list) || std::ranges::any_of(list.unreadable, mayBeCard)) ? nullptr
                                                                                                           : &best;
}

std::vector<DeviceInfo> chooseDevices(const DeviceList& list, DeviceChoice choice) {
    auto found = cardsFound(list);
    if (const auto absent = cardsAllottedButAbsent(list);
        choice.allGpus && !choice.platform && choice.expectedGpus == 0 && absent > 0)
        choice.expectedGpus = found + absent;
    if (choice.expectedGpus == 0)
        return choosePresent(list, choice);
    if (!choice.devices.empty() && choice.devices.size() < choice.expectedGpus)
        throw InputError(
            say("--expect-gpus asks for {} GPUs, but -g names only {}.", choice.expectedGpus, choice.devices.size()));
    if (found > 0 && found < choice.expectedGpus && hasSlices(list))
        throw StartFailure(Cause::SeveralSlices);
    auto chosen = found == 0 ? devicesWhere(list.unreadable, mayBeCard) : choosePresent(list, choice);
    if (!choice.devices.empty()) {
        found = std::min<std::uint64_t>(found, chosen.size());
        // Each card that was named is expected.
        choice.expectedGpus =
            std::max<std::uint64_t>(choice.expectedGpus, found + choice.devices.size() - chosen.size());
    }
    const auto isUnreadable = [](const DeviceInfo& device) { return device.problem.code != Cause::None; };
    // With all cards there, a driver that cannot be read is not theirs. With some missing, it is why.
    if (found >= choice.expectedGpus && choice.allGpus)
        std::erase_if(chosen, isUnreadable);
    const bool explained = std::ranges::any_of(chosen, isUnreadable);
    for (auto gpu = found; gpu < choice.expectedGpus && !explained; ++gpu)
        chosen.push_back({.deviceIndex = static_cast<unsigned>(gpu),
                          .problem = {Cause::GpuMissing, {{"expected", choice.expectedGpus}, {"found", found}}}});
    return chosen;
}

} // namespace vrs
