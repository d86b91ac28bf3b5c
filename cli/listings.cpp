#include "listings.h"

#include "base/text.h"
#include "device/choice.h"
#include "memtests/catalogue.h"
#include "report/reports.h"

namespace vrs {

std::string deviceListing(const DeviceList& list) {
    std::string text;
    std::optional<unsigned> platform;
    for (const auto& device : list.devices) {
        if (device.duplicate)
            continue;
        if (platform != device.platformIndex)
            text += say("Platform {}: {}\n", device.platformIndex, device.platform);
        platform = device.platformIndex;
        text += fmt::format("  -p {} -g {}  {} ({}){}\n", device.platformIndex, device.deviceIndex, deviceLabel(device),
                            kindName(device.kind), &device == defaultDevice(list) ? say(" [default]") : "");
    }
    return text;
}

std::string testListing() {
    std::string text;
    for (const auto& test : catalogue()) {
        std::vector<std::string> in;
        for (const auto& preset : presets())
            if (preset.tests == 0 || (preset.tests & test.presets) != 0)
                in.emplace_back(preset.id);
        text += fmt::format("{:<18}{} [{}]. {}\n", test.id, say(test.name), joined(in, ", "), say(test.purpose));
    }
    return text;
}

std::string faultListing() {
    std::string text;
    for (const auto& kind : faultKinds())
        text += fmt::format("{:<19}{}\n", kind.id, say(kind.description));
    return text;
}

} // namespace vrs
