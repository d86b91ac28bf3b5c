#include "wording/sign_text.h"

#include "base/quantities.h"
#include "base/text.h"

namespace vrs {

std::string signText(const Notice& sign) {
    const auto& values = sign.values;
    switch (sign.code) {
    case Notice::HeatThrottled:
        return say("The card slowed itself down because it was too hot: check its fans and airflow.");
    case Notice::MemoryHot: {
        const auto [celsius, limit] = std::pair(values.number("celsius"), values.number("limit_celsius"));
        return celsius > limit ? say("The memory reached {:.0f} °C, above its limit of {:.0f} °C: check its thermal "
                                     "pads and the airflow.",
                                     celsius, limit)
                               : say("The memory reached {:.0f} °C, close to its limit of {:.0f} °C: check its thermal "
                                     "pads and the airflow.",
                                     celsius, limit);
    }
    case Notice::PowerBrake:
        return say("The card's emergency brake has cut its clocks: check its power cables and the power supply.");
    case Notice::ComputeClock:
        return say("The driver ran the memory at {} MHz for this test, and runs it at up to {} MHz in games. An "
                   "overclock that passes here can still fail in a game.",
                   values.whole("mhz"), values.whole("max_mhz"));
    case Notice::NoTemperature:
        return say("This device gives no temperature, so the limit of {:.0f} °C cannot stop the test.",
                   values.number("limit_celsius"));
    case Notice::HiddenHeat:
        return say("The card slowed itself down for heat with its core at only {:.0f} °C, which points at hot memory: "
                   "check its thermal pads and the airflow.",
                   values.number("celsius"));
    case Notice::HotSpot:
        return say("The GPU's hot spot reached {:.0f} °C with its edge at only {:.0f} °C, so the cooler makes poor "
                   "contact: have it refitted, or return the card.",
                   values.number("celsius"), values.number("edge_celsius"));
    case Notice::CorePinned:
        return say(
            "The core stayed at {:.0f} of its {:.0f} MHz under full load: switch the computer off and on again, on "
            "mains power, and test again.",
            values.number("mhz"), values.number("max_mhz"));
    case Notice::ClockFell:
        return say(
            "The memory clock fell from {:.0f} to {:.0f} MHz for {:.0f}% of the test, and most faults show only at "
            "speed: turn off power saving, and test again on mains power.",
            values.number("max_mhz"), values.number("mhz"), 100 * values.number("share"));
    case Notice::LowBandwidth:
        return say(
            "The memory ran at only {:.2g}% of its peak bandwidth, and a sound card reaches 75% or more: restart the "
            "computer, and test again with nothing else running.",
            100 * values.number("share"));
    case Notice::Froze:
        return say("The driver froze for {}, and then went on: update the driver, and test again.",
                   formatDuration(values.number("seconds")));
    case Notice::SensorLost:
        return say(
            "The temperature sensor stopped answering {} into the test, at {:.0f} °C, so the temperature limit was "
            "off from then on.",
            formatDuration(values.number("seconds")), values.number("celsius"));
    case Notice::SensorLostHot:
        return say(
            "The temperature sensor stopped answering {} into the test, at {:.0f} °C, so the temperature limit was "
            "off from then on: check the card's fans and airflow.",
            formatDuration(values.number("seconds")), values.number("celsius"));
    case Notice::OlderChip:
        return say(
            "The chip is older than the card's name says, so the card may be counterfeit: return it to its seller. "
            "Its compute capability is {:.1f}, and this series has at least {:.1f}.",
            values.number("capability"), values.number("least_capability"));
    default:
        return {};
    }
}

} // namespace vrs
