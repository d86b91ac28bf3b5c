// Linux's hwmon interface, which amdgpu, i915, xe and nouveau fill, and amdgpu's own files.
#include "sensors/sensors.h"

#include "base/clock.h"
#include "base/text.h"
#include "device/answers.h"
#include "sensors/sysfs_files.h"
#include "system/files.h"

#include <cstring>
#include <sstream>

namespace vrs {
namespace {

void readScaled(std::optional<double>& reading, const fs::path& file, double unitsPerOne) {
    if (const auto number = numberIn(file))
        reading = static_cast<double>(*number) / unitsPerOne;
}

// Radeons and Arcs sit behind a bridge of their own, and it is the bridge's link that goes to the slot.
fs::path portOf(const fs::path& card) {
    std::error_code none;
    const auto bridge = fs::canonical(card, none).parent_path().parent_path();
    const auto vendor = numberIn(card / "vendor");
    return vendor && numberIn(bridge / "vendor") == vendor && numberIn(bridge.parent_path() / "vendor") ? bridge : card;
}

// The file says, for example, "16.0 GT/s PCIe".
std::optional<std::uint64_t> generationIn(const fs::path& file) {
    const std::vector<std::int64_t> gigatransfers{2, 5, 8, 16, 32, 64};
    const auto found = std::ranges::find(gigatransfers, numberIn(file).value_or(0));
    return found != gigatransfers.end() ? std::optional<std::uint64_t>(found - gigatransfers.begin() + 1)
                                        : std::nullopt;
}

// A virtual machine gives 0 or 255.
std::optional<std::uint64_t> widthIn(const fs::path& file) {
    const auto lanes = numberIn(file);
    return lanes >= 1 && lanes <= 32 ? std::optional<std::uint64_t>(*lanes) : std::nullopt;
}

class Sysfs : public SensorSource {
public:
    Sysfs(fs::path card, const DeviceInfo& device)
        : card_(std::move(card)), port_(portOf(card_)), memoryClockFactor_(isRadeonWithGddr6(device) ? 2 : 1),
          hasOwnMemory_(!device.sharesHostMemory()) {}

    void readFacts(CardFacts& facts) override {
        facts.vbios = plainText(readSmallFile(card_ / "vbios_version"));
        facts.serial = plainText(readSmallFile(card_ / "serial_number"));
        if (numberIn(card_ / "ras/umc_err_count", "ce:"))
            facts.eccEnabled = true;
        facts.maxLinkGeneration = generationIn(port_ / "max_link_speed");
        facts.maxLinkWidth = widthIn(port_ / "max_link_width");
        for (const auto& hwmon : entriesOf(card_ / "hwmon")) {
            readScaled(facts.powerLimitWatts, hwmon / "power1_cap", 1e6);
            readTemperatures(facts.coreLimitCelsius, facts.memoryLimitCelsius, facts.hotSpotLimitCelsius, hwmon,
                             "crit");
        }
        // An integrated GPU's memory is the computer's, whose clock it does not set alone.
        if (hasOwnMemory_)
            facts.maxMemoryMegahertz = topClockIn("pp_dpm_mclk", memoryClockFactor_);
    }

    void read(SensorReading& reading) override {
        for (const auto& hwmon : entriesOf(card_ / "hwmon")) {
            readTemperatures(reading.coreCelsius, reading.memoryCelsius, reading.hotSpotCelsius, hwmon, "input");
            readScaled(reading.coreMegahertz, hwmon / "freq1_input", 1e6);
            readScaled(reading.memoryMegahertz, hwmon / "freq2_input", 1e6 / memoryClockFactor_);
            readScaled(reading.watts, hwmon / "power1_input", 1e6);
            readScaled(reading.watts, hwmon / "power1_average", 1e6);
            readEnergy(reading, hwmon);
        }
        readThrottling(reading);
        readOverclock(reading.memoryOverclockMegahertz, topClockIn("pp_dpm_mclk", memoryClockFactor_), "pp_mclk_od");
        readOverclock(reading.coreOverclockMegahertz, topClockIn("pp_dpm_sclk", 1), "pp_sclk_od");
        reading.eccCorrected = numberIn(card_ / "ras/umc_err_count", "ce:");
        reading.eccUncorrected = numberIn(card_ / "ras/umc_err_count", "ue:");
        // Newer cards defer some uncorrectable errors and count them apart.
        if (reading.eccUncorrected)
            *reading.eccUncorrected += numberIn(card_ / "ras/umc_err_count", "de:").value_or(0);
        reading.pcieReplays = numberIn(card_ / "pcie_replay_count");
        reading.aerErrors = numberIn(port_ / "aer_dev_correctable", "TOTAL_ERR_COR");
        if (reading.aerErrors)
            *reading.aerErrors += numberIn(port_ / "aer_dev_nonfatal", "TOTAL_ERR_NONFATAL").value_or(0);
        reading.remapPending = readSmallFile(card_ / "ras/gpu_vram_bad_pages").find(": P") != std::string::npos;
        reading.linkGeneration = generationIn(port_ / "current_link_speed");
        reading.linkWidth = widthIn(port_ / "current_link_width");
    }

    std::optional<std::uint64_t> freeBytes() override {
        const auto total = numberIn(card_ / "mem_info_vram_total");
        const auto used = numberIn(card_ / "mem_info_vram_used");
        if (!total || !used)
            return std::nullopt;
        return std::max<std::int64_t>(*total - *used, 0);
    }

private:
    static void readTemperatures(std::optional<double>& core, std::optional<double>& memory,
                                 std::optional<double>& hotSpot, const fs::path& hwmon, const char* kind) {
        for (int i = 1; i <= 3; ++i) {
            const auto label = plainText(readSmallFile(hwmon / fmt::format("temp{}_label", i)));
            const auto input = hwmon / fmt::format("temp{}_{}", i, kind);
            // A card that lacks the sensor gives 0.
            if (numberIn(input) == 0)
                continue;
            if (label == "mem" || label == "vram")
                readScaled(memory, input, 1000);
            else if (label == "junction")
                readScaled(hotSpot, input, 1000);
            else if (label == "edge" || label == "pkg" || (label.empty() && i == 1))
                readScaled(core, input, 1000);
        }
    }

    // The file has a line for each level, the highest last, such as "2: 2100Mhz *".
    [[nodiscard]] std::optional<double> topClockIn(const char* file, double factor) const {
        const auto levels = readSmallFile(card_ / file);
        const auto colon = levels.rfind(':');
        double megahertz = 0;
        if (colon == std::string::npos || !(std::istringstream(levels.substr(colon + 1)) >> megahertz) ||
            megahertz <= 0)
            return std::nullopt;
        return megahertz * factor;
    }

    // The file gives the percent by which the top clock is above the firmware's. Newer cards leave it at 0, so that
    // proves nothing.
    void readOverclock(std::optional<double>& overclock, std::optional<double> megahertz, const char* file) const {
        if (const auto percent = static_cast<double>(numberIn(card_ / file).value_or(0)); percent > 0 && megahertz)
            overclock = *megahertz * percent / (100 + percent);
    }

    // Intel's drivers count microjoules, and give no power.
    void readEnergy(SensorReading& reading, const fs::path& hwmon) {
        auto energy = numberIn(hwmon / "energy1_input");
        energy = energy ? energy : numberIn(hwmon / "energy2_input");
        if (!energy)
            return;
        const double now = wall_.seconds();
        if (microjoules_ && *energy >= *microjoules_ && now > energyAt_)
            reading.watts = static_cast<double>(*energy - *microjoules_) / 1e6 / (now - energyAt_);
        microjoules_ = energy;
        energyAt_ = now;
    }

    // amdgpu's gpu_metrics, version 1.3, ends in a word with one bit for each reason.
    void readThrottling(SensorReading& reading) const {
        constexpr std::size_t reasonsAt = 112;
        constexpr std::uint64_t byPower = 0xFF00FF;
        // Bit 36, the hot spot, is left out: RDNA 3 sets it all the time.
        constexpr std::uint64_t byHeat = 0xFFEFULL << 32;
        const auto metrics = readSmallFile(card_ / "gpu_metrics");
        std::uint64_t reasons = 0;
        if (metrics.size() < reasonsAt + sizeof reasons || metrics[2] != 1 || metrics[3] != 3)
            return;
        std::memcpy(&reasons, &metrics[reasonsAt], sizeof reasons);
        if (reasons == ~std::uint64_t{0})
            return;
        reading.powerThrottled = (reasons & byPower) != 0;
        reading.heatThrottled = (reasons & byHeat) != 0;
    }

    fs::path card_;
    fs::path port_;
    /// For GDDR6, amdgpu gives the controller's clock, which is half of the one that tools show and set.
    double memoryClockFactor_;
    bool hasOwnMemory_;
    Clock wall_;
    std::optional<std::int64_t> microjoules_;
    double energyAt_ = 0;
};

} // namespace

std::unique_ptr<SensorSource> openSysfs(const DeviceInfo& device, const fs::path& root) {
    if (device.pciAddress.empty())
        return nullptr;
    auto cards = entriesOf(root / "bus/pci/devices");
    std::erase_if(cards,
                  [&](const fs::path& card) { return !samePciAddress(textOf(card.filename()), device.pciAddress); });
    // Without its domain an address can fit several cards, and no reading is better than another card's.
    return cards.size() == 1 ? std::make_unique<Sysfs>(cards.front(), device) : nullptr;
}

} // namespace vrs
