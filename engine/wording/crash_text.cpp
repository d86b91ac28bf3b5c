#include "wording/crash_text.h"

#include "base/text.h"
#include "wording/facts.h"

namespace vrs {
namespace {

std::string loadName(Load load) {
    const std::array names{say("the link"), say("the memory alone"), say("the core alone"),
                           say("core and memory together"), say("steps from idle to full load")};
    return names.at(static_cast<std::size_t>(load));
}

} // namespace

std::string crashText(const Assessment& assessment) {
    if (!assessment.crash)
        return {};
    const auto& crash = *assessment.crash;
    const auto readings = joined({crash.watts ? readingText(crash.watts, "W") : "",
                                  crash.coreCelsius ? say("core at {:.0f} °C", *crash.coreCelsius) : "",
                                  crash.memoryCelsius ? say("memory at {:.0f} °C", *crash.memoryCelsius) : ""},
                                 ", ");
    return joined({say("The load at that moment: {}.", loadName(crash.load)),
                   readings.empty() ? "" : say("The last readings: {}.", readings)},
                  " ");
}

std::string loadsText(const Assessment& assessment) {
    std::vector<std::string> loads;
    for (const auto& trial : assessment.loads)
        if (trial.state == LoadTrial::Survived)
            loads.push_back(trial.watts ? fmt::format("{} ({})", loadName(trial.load), readingText(trial.watts, "W"))
                                        : loadName(trial.load));
    return loads.empty() ? "" : say("It survived: {}.", joined(loads, ", "));
}

} // namespace vrs
