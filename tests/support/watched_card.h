#pragma once

#include "helpers.h"

namespace vrs {

/// A run with no device behind it: one test after another, with a reading and some work in each second.
struct WatchedCard {
    DeviceInfo device{.name = "NVIDIA GeForce RTX 3080", .memoryBytes = 10 * GiB};
    CardFacts card{.peakBytesPerSecond = 760e9, .maxMemoryMegahertz = 9501, .maxCoreMegahertz = 2100};
    SensorReading usual{
        .coreCelsius = 66, .coreMegahertz = 1900, .memoryMegahertz = 9501, .watts = 300, .heatThrottled = false};
    double shareOfPeak = 0.78;
    /// Changes the reading at this share of the run.
    std::function<void(double, SensorReading&)> change;
    std::string preset = "standard";
    /// If not empty, the run ends halfway through this test, after the events.
    std::string crashesIn;
    Ending ending = Ending::DeviceFailed;
    std::vector<EventData> events;

    [[nodiscard]] RunRecord run() const {
        constexpr int secondsOfTest = 4;
        RunRecord record;
        double now = 0;
        const auto send = [&](const EventData& data) { record.apply({now, data}); };
        const auto plan = planFor(preset);
        send(RunStarted{.device = device, .plan = plan});
        send(card);
        send(Coverage{.bytesTested = device.memoryBytes, .fairBytes = device.memoryBytes});
        for (const auto& test : plan.tests) {
            send(TestStarted{test, 1});
            for (int second = 0; second < (test == crashesIn ? secondsOfTest / 2 : secondsOfTest); ++second) {
                auto reading = usual;
                if (++now; change)
                    change(now / secondsOfTest / static_cast<double>(plan.tests.size()), reading);
                const auto moved = static_cast<std::uint64_t>(shareOfPeak * card.peakBytesPerSecond.value_or(1e11));
                send(reading);
                send(WorkDone{{moved / 2, moved, 1}});
            }
            if (test == crashesIn)
                break;
        }
        std::ranges::for_each(events, send);
        if (crashesIn.empty())
            send(IterationDone{1});
        send(RunEnded{crashesIn.empty() ? Ending::Completed : ending});
        return record;
    }
};

} // namespace vrs
