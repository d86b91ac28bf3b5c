#include "wording/driver_advice.h"

#include "base/text.h"
#include "device/device.h"
#include <algorithm>

namespace vrs {
namespace {

struct Vendor {
    std::uint32_t id;
    const char* name;
    const char* download;
    std::map<std::string, std::string> packageBySystem;
};

const std::vector<Vendor> vendors{Vendor{nvidiaVendorId,
                                         "NVIDIA",
                                         "https://www.nvidia.com/drivers",
                                         {{"debian", "nvidia-opencl-icd (Ubuntu: sudo ubuntu-drivers install)"},
                                          {"fedora", "xorg-x11-drv-nvidia-cuda"},
                                          {"arch", "opencl-nvidia"},
                                          {"suse", "nvidia-compute-G06"}}},
                                  Vendor{amdVendorId,
                                         "AMD",
                                         "https://www.amd.com/support",
                                         {{"debian", "mesa-opencl-icd"},
                                          {"fedora", "rocm-opencl"},
                                          {"arch", "rocm-opencl-runtime"},
                                          {"suse", "Mesa-libRusticlOpenCL"}}},
                                  Vendor{intelVendorId,
                                         "Intel",
                                         "https://www.intel.com/support",
                                         {{"debian", "intel-opencl-icd"},
                                          {"fedora", "intel-opencl"},
                                          {"arch", "intel-compute-runtime"},
                                          {"suse", "intel-opencl"}}}};

std::string sourceOf(const Vendor& vendor, const std::string& system) {
    const auto package = vendor.packageBySystem.find(system);
    return package != vendor.packageBySystem.end() ? say("the package {}", package->second)
                                                   : say("the driver from {}", vendor.download);
}

// Empty if nothing but an installation helps.
std::string stepBeforeInstalling(const Values& card) {
    constexpr std::uint64_t noDriver = 28;
    const auto system = card.text("system");
    if (system == "wsl")
        return say("WSL gives Linux no OpenCL driver for the card. Run VRAMscope for Windows.");
    if (card.whole("stale") != 0)
        return say("NVIDIA's driver has been updated since the computer started. Restart the computer.");
    if (card.whole("unlisted") != 0)
        return say("NVIDIA's OpenCL library is installed, but not listed. Write the line libnvidia-opencl.so.1 into "
                   "the file /etc/OpenCL/vendors/nvidia.icd.");
    if (card.whole("problem_code") == disabledProblemCode)
        return say("It is disabled. Enable it in Device Manager.");
    if (const auto code = card.whole("problem_code"); code != 0 && code != noDriver)
        return say(
            "Windows has stopped it (Code {}). Reinstall its driver; if the code stays, the card is probably faulty.",
            code);
    if (card.text("kernel_driver") == "vfio-pci")
        return say("It is reserved for a virtual machine; test it from there.");
    if (card.text("obstacle") == obstacles::forbidden)
        return say("You may not open it. Join the group render (sudo usermod -aG render $USER), and log in again.");
    if (card.text("obstacle") == obstacles::withheld)
        return say("Its device file is missing from /dev. In a container, pass that in.");
    if (card.has("variable"))
        return say("The variable {} may be hiding it; unset that.", card.text("variable"));
    if (card.text("obstacle") == obstacles::notStarted && card.whole("no_loader") == 0)
        return say("Its driver is installed, but has not started it. Restart the computer; if that does not help, the "
                   "card may be faulty.");
    if (card.whole("mesa") != 0 && card.whole("vendor_id") == amdVendorId)
        return say(
            "Mesa's OpenCL is installed, but is too old for it. Update Mesa to 23.1 or later, or install AMD's ROCm.");
    return {};
}

std::string driverStep(const Values& card) {
    const auto sources = driverSources(card);
    if (sources.empty())
        return stepBeforeInstalling(card);
    if (card.text("kernel_driver") == "nouveau")
        return say("It is running on the nouveau driver. Install NVIDIA's own, with {}.", sources.front().what);
    if (sources.size() == 1)
        return say("Install {}.", sources.front().what);
    std::vector<std::string> each;
    each.reserve(sources.size());
    for (const auto& source : sources)
        each.push_back(say("for {}, {}", source.vendor, source.what));
    return say("Install your card's OpenCL driver: {}.", joined(each, "; "));
}

} // namespace

std::vector<DriverSource> driverSources(const Values& card) {
    if (!stepBeforeInstalling(card).empty())
        return {};
    std::vector<DriverSource> sources;
    const bool isKnown = std::ranges::count(vendors, card.whole("vendor_id"), &Vendor::id) > 0;
    for (const auto& vendor : vendors)
        if (!isKnown || vendor.id == card.whole("vendor_id"))
            sources.push_back({vendor.name, sourceOf(vendor, card.text("system")), vendor.download});
    return sources;
}

std::string missingCardText(const Values& card) {
    const auto vendor = std::ranges::find(vendors, card.whole("vendor_id"), &Vendor::id);
    const auto name = !card.text("name").empty() ? card.text("name")
                                                 : say("{} graphics", vendor != vendors.end() ? vendor->name : "");
    if (!card.text("obstacle").empty())
        return say("Your graphics card, {}, was found, but cannot be opened.", name);
    return say("Your graphics card, {}, was found, but has no driver that can test it.", name);
}

// On Windows the loader comes with the driver.
std::string driverAdvice(const Values& card) {
    const auto system = card.text("system");
    const auto loader = card.whole("no_loader") != 0 && system != "windows" && system != "wsl"
                            ? say("Install the OpenCL loader too: the package {}.",
                                  system == "debian" ? "ocl-icd-libopencl1" : "ocl-icd")
                            : "";
    return joined({driverStep(card), loader}, " ");
}

} // namespace vrs
