#include "sensors/sensors.h"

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

    std::optional<std::uint64_t> freeBytes() override {
        std::optional<std::uint64_t> least;
        for (const auto& source : sources_)
            if (const auto bytes = source->freeBytes())
                least = std::min(*bytes, least.value_or(*bytes));
        return least;
    }

private:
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

} // namespace vrs
