#include "sensors/sensors.h"
#include "base/text.h"
#include "device/answers.h"
#include "system/host.h"
#include <cstdlib>
#include <regex>

namespace vrs {
namespace {

/// Later sources overrule earlier ones.
class CombinedSources : public SensorSource {
public:
    void add(std::unique_ptr<SensorSource> source) {
        if (source)
            sources_.push_back(std::move(source));
    }

    void readFacts(CardFacts& facts) override {
        for (const auto& source : sources_)
            source->readFacts(facts);
    }

    void read(SensorReading& reading) override {
        for (const auto& source : sources_)
            source->read(reading);
    }

    std::optional<std::uint64_t> freeBytes() override { return leastOf(&SensorSource::freeBytes); }
    std::optional<std::uint64_t> allowedBytes() override { return leastOf(&SensorSource::allowedBytes); }

private:
    std::optional<std::uint64_t> leastOf(std::optional<std::uint64_t> (SensorSource::*ask)()) {
        std::optional<std::uint64_t> least;
        for (const auto& source : sources_)
            if (const auto bytes = (*source.*ask)())
                least = std::min(*bytes, least.value_or(*bytes));
        return least;
    }

    std::vector<std::unique_ptr<SensorSource>> sources_;
};

} // namespace

std::unique_ptr<SensorSource> openSensors(const DeviceInfo& device) {
    auto sources = std::make_unique<CombinedSources>();
#ifdef _WIN32
    sources->add(openWddm(device));
#else
    sources->add(openSysfs(device, "/sys"));
#endif
    sources->add(openNvml(device));
    return sources;
}

Computer readComputer(const Values& environment) {
#ifdef _WIN32
    Computer computer{.system = "windows", .cards = windowsCards(readWindowsCards(), readPciDevices())};
#else
    auto computer = readLinuxComputer("/");
#endif
    // Others are a server's management chip, or a virtual machine's screen.
    std::erase_if(computer.cards, [](const SystemCard& card) {
        return card.vendorId != nvidiaVendorId && card.vendorId != amdVendorId && card.vendorId != intelVendorId;
    });
    computer.hostAvailableBytes = availableHostBytes();
    computer.environment = environment;
    computer.noLoader = !openClLoaderPresent();
    return computer;
}

Values driverEnvironment() {
    Values environment;
    const auto read = [&](const char* name) {
        if (const char* value = std::getenv(name))
            environment[name] =
                std::regex_replace(plainText(value).substr(0, 1000), std::regex("(GPU|MIG)-[0-9a-fA-F-]+"), "$1-UUID");
    };
    read("RUSTICL_ENABLE");
    for (const auto& [name, vendorId] : allotmentVariables)
        read(name);
    return environment;
}

} // namespace vrs
