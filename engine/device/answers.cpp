#include "device/answers.h"

#include "base/quantities.h"
#include "base/text.h"

#include <cstdlib>
#include <regex>

namespace vrs {
namespace {

bool matches(const std::string& text, const char* form) {
    return std::regex_search(text.substr(0, 256), std::regex(form, std::regex::icase));
}

// Rusticl up to 25.0, and ROCm from before May 2024, do not say that an APU shares the computer's RAM.
// A discrete card that libdrm does not know is called "Radeon Graphics" too, so the chip decides where it is named.
bool isAmdApu(const std::string& names) {
    return matches(
               names,
               R"(\bgfx(801|810|902|909|90c|1013|103[3567]|1103|115\d)|\b(kaveri|kabini|carrizo|stoney|raven|picasso|)"
               R"(renoir|lucienne|cezanne|barcelo|vangogh|yellow_carp|rembrandt|mendocino|raphael|phoenix|granite ridge|strix|krackan|cyan.skillfish))") ||
           (!matches(names,
                     R"(\bgfx\d|\bnavi ?\d|\b(oland|hainan|iceland|topaz|capeverde|verde|pitcairn|tahiti|bonaire|)"
                     R"(hawaii|tonga|fiji|ellesmere|baffin|lexa|polaris\d*)\b)") &&
            matches(names, R"(Radeon(\(TM\))? (Graphics|\d{3}M\b|Vega (\d|1\d|Series|Mobile)\b))"));
}

DeviceKind kindFrom(const Values& answers) {
    const auto vendor = answers.whole("vendor_id");
    // Intel's FPGA emulator calls itself an accelerator, but runs on the CPU.
    if (answers.text("type") == "cpu" || matches(answers.text("name"), "FPGA Emulation"))
        return DeviceKind::Cpu;
    if (answers.whole("unified_memory") != 0 || answers.whole("integrated_nv") != 0 ||
        (vendor == amdVendorId && isAmdApu(answers.text("name") + ' ' + answers.text("board_name"))))
        return DeviceKind::IntegratedGpu;
    return answers.text("type") == "gpu" ? DeviceKind::DiscreteGpu : DeviceKind::Accelerator;
}

// AMD's device name is only the chip's, such as gfx1100. Mesa's ends in versions that change with each kernel.
std::string stableName(const Values& answers) {
    if (auto board = answers.text("board_name"); !board.empty())
        return board;
    return std::regex_replace(answers.text("name").substr(0, 1000), std::regex(R"( \([^()]*(LLVM|DRM) [^()]*\)$)"), "");
}

} // namespace

DeviceInfo deviceFromAnswers(const Values& answers) {
    DeviceInfo device{.platform = answers.text("platform"),
                      .name = stableName(answers),
                      .vendor = answers.text("vendor"),
                      .driver = answers.text("driver"),
                      .vendorId = static_cast<std::uint32_t>(answers.whole("vendor_id")),
                      .kind = kindFrom(answers),
                      .memoryBytes = answers.whole("memory_bytes"),
                      .maxBufferBytes = answers.whole("max_buffer_bytes"),
                      .pciAddress = answers.text("pci_address"),
                      .uuid = answers.text("uuid"),
                      .luid = std::strtoull(answers.text("luid").c_str(), nullptr, 10),
                      .answers = answers};
    // NVIDIA's driver limits a kernel's time exactly when the card may have a display.
    device.mayDriveDisplay = answers.has("kernel_timeout_nv") ? answers.whole("kernel_timeout_nv") != 0
                                                              : device.kind != DeviceKind::Accelerator;
    return device;
}

bool lacksResizableBar(const DeviceInfo& device) {
    return device.vendorId == intelVendorId && !device.sharesHostMemory() && device.usableBytes() < GiB;
}

// Intel's own graphics are on the processor's bus, and an Arc is behind a bridge.
bool isIntegrated(const SystemCard& card) {
    return card.vendorId == intelVendorId ? samePciAddress(card.pciAddress, "00:02.0")
                                          : card.vendorId == amdVendorId && isAmdApu(card.name);
}

// Every discrete RDNA chip but Navi 12, which has HBM.
bool isRadeonWithGddr6(const DeviceInfo& device) {
    return device.vendorId == amdVendorId && !device.sharesHostMemory() &&
           matches(device.answers.text("name"), R"(\bgfx(?!1011)1[0-2]\d\d\b|\bnavi(?!12)\d\d)");
}

std::uint64_t computeCapabilityOf(const DeviceInfo& device) {
    return 10 * device.answers.whole("capability_major_nv") + device.answers.whole("capability_minor_nv");
}

std::map<std::string, std::string> driverSettings(const Values& environment) {
    std::map<std::string, std::string> settings;
    // Mesa's OpenCL shows no card until it is told which drivers to use.
    if (!environment.contains("RUSTICL_ENABLE"))
        settings["RUSTICL_ENABLE"] = "radeonsi,iris";
    // Slurm sets both to the allotted cards, and AMD's driver would apply the second to what the first has left.
    if (environment.contains("ROCR_VISIBLE_DEVICES") &&
        environment.text("ROCR_VISIBLE_DEVICES") == environment.text("GPU_DEVICE_ORDINAL"))
        settings["GPU_DEVICE_ORDINAL"] = "";
    return settings;
}

} // namespace vrs
