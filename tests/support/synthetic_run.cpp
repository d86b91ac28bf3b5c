#include "synthetic_run.h"

namespace vrs {
namespace {

constexpr std::uint64_t cardBytes = 16 * GiB;
constexpr std::uint64_t regionBytes = cardBytes / 1024;

ErrorsFound errorsEverywhere(std::uint64_t words, const TestStarted& test) {
    ErrorsFound found;
    for (std::uint64_t i = 0; i < words; ++i) {
        const ErrorSample sample{i % 1024 * regionBytes, 0, 1U << i % 32, 0, {}, test.test, test.iteration};
        found.totals.add(sample, regionBytes);
        if (i < 2 && test.iteration < 100)
            found.samples.push_back(sample);
    }
    return found;
}

} // namespace

void SyntheticRun::play(const EventSink& sink) const {
    auto plan = planFor("standard");
    plan.seed = 1;
    sink({0, RunStarted{"1.3.0", 1'800'000'000, "bench", {.name = name, .memoryBytes = cardBytes}, plan}});
    sink({0, Coverage{cardBytes, cardBytes, regionBytes, {}, 0, cardBytes}});
    double now = 0;
    for (std::uint64_t iteration = 1; now < seconds; ++iteration) {
        for (const auto& id : plan.tests) {
            const TestStarted test{id, iteration};
            const bool spike = spikeAt >= now && spikeAt < now + secondsPerTest;
            sink({now, test});
            now += secondsPerTest;
            if (constantErrors || spike)
                sink({now, errorsEverywhere(spike ? 1000 : 64, test)});
            const auto moved = static_cast<std::uint64_t>(bytesPerSecond * secondsPerTest / (spike ? 10 : 1));
            sink({now, WorkDone{{moved / 2, moved, secondsPerTest}, now / seconds, 0, true}});
            sink({now, SensorReading{spike ? 91 : 70, 80, 2500, 2400, 220, false, false}});
        }
        sink({now, IterationDone{iteration}});
    }
    sink({now, RunEnded{Ending::Completed}});
}

} // namespace vrs
