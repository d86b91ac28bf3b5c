#include "memtests/catalogue.h"

#include "base/quantities.h"
#include "base/text.h"

#include <algorithm>
#include <utility>

namespace vrs {
namespace {

// These tests grow with the size tested, so that they stay a small share of any run.
unsigned effortOf(const TestContext& context, std::uint64_t most) {
    return static_cast<unsigned>(std::clamp<std::uint64_t>(context.endOffset / GiB, 1, most));
}

Steps crossLink(const TestContext& context) {
    const auto bytes = linkTestBytes(context.largestBufferBytes);
    return {Transfer{{context.firstOffset, context.firstOffset + bytes}, context.held, 4 * effortOf(context, 4)}};
}

Steps stayInCache(const TestContext& context) {
    if (context.exercises.cacheBytes == 0)
        return {};
    const Range range{context.firstOffset, context.firstOffset + context.exercises.cacheBytes};
    Steps steps;
    auto before = context.held;
    for (const auto& data : {context.data(0), ~context.data(0), context.data(1), ~context.data(1)})
        steps = steps + Steps{checkAndFill(std::exchange(before, data), data).in(range)} +
                Steps(effortOf(context, 4), Exercise{Exercise::Cache, data, range});
    return steps + Steps{checkAndFill(before, context.held).in(range)};
}

Steps exercising(const TestContext& context, Exercise::Kind kind, std::uint32_t rounds) {
    Steps steps;
    for (unsigned branch = 0; branch < 4 && rounds > 0; ++branch)
        steps = steps +
                Steps(effortOf(context, 32), Exercise{.kind = kind, .data = context.data(branch), .rounds = rounds});
    return steps;
}

// Long gaps let the clocks and the voltage fall further. They are few, so that the gaps of a minute add up to 2 s.
double gapBefore(unsigned step) {
    constexpr std::array<std::pair<unsigned, double>, 5> secondsOfEvery{
        {{2048, 1}, {1024, 0.1}, {512, 0.025}, {64, 0.006}, {16, 0.0015}}};
    for (const auto& [every, seconds] : secondsOfEvery)
        if (step % every == 0)
            return seconds;
    return 0.0005;
}

// A run whose hold was cut to under a second is meant to be short, and gets fewer steps and shorter gaps.
// Only the first turn has the gap of a whole second.
Steps stepUpLoad(const TestContext& context) {
    constexpr double stepsPerSecond = 36;
    constexpr double leastSteps = 32;
    const double steps =
        std::max(stepsPerSecond * context.turnSeconds * std::min(context.holdSeconds, 1.0), leastSteps);
    const double longestGap = std::min(context.holdSeconds, context.iteration <= 1 ? 1 : 0.25);
    Heat pulses{context.data()};
    for (unsigned step = 1; step <= steps; ++step)
        pulses.gaps.push_back(std::min(gapBefore(step), longestGap));
    return {fill(context.data()), pulses, check(context.data())};
}

} // namespace

std::uint64_t linkTestBytes(std::uint64_t bufferBytes) {
    return std::min(bufferBytes / 4, 64 * MiB);
}

std::vector<MemoryTest> partTests() {
    return {
        {.id = "link",
         .name = phrase("Link to the computer"),
         .purpose = phrase("Sends hashed data to the card and fetches it back, and checks it on each side."),
         .presets = InQuick | InStandard | InCheck | InCrashes,
         .detects = {Fault::Link},
         .steps = crossLink,
         .tempo = Tempo::Slow,
         .part = Part::Link},
        {.id = "cache",
         .name = phrase("Cache"),
         .purpose = phrase("Reads, over and over, as much data as was measured to stay in the GPU's cache."),
         .presets = InQuick | InStandard,
         .detects = {Fault::Cache},
         .steps = stayInCache,
         .tempo = Tempo::Slow,
         .part = Part::Cache},
        {.id = "local-memory",
         .name = phrase("Local memory"),
         .purpose = phrase("Runs a March over the small, fast memory inside each compute unit."),
         .presets = InQuick | InStandard,
         .detects = {Fault::LocalMemory},
         .steps = [](const TestContext& context) { return exercising(context, Exercise::LocalMemory, 1); },
         .tempo = Tempo::Slow,
         .part = Part::Core},
        {.id = "arithmetic",
         .name = phrase("Arithmetic"),
         .purpose = phrase("Has every compute unit do integer and floating-point work, and compares each bit of the "
                           "result with the CPU's."),
         .presets = InQuick | InStandard | InCrashes,
         .detects = {Fault::Arithmetic},
         .steps =
             [](const TestContext& context) {
                 return exercising(context, Exercise::Arithmetic, context.exercises.arithmeticRounds);
             },
         .tempo = Tempo::Slow,
         .part = Part::Core},
        {.id = "matrix",
         .name = phrase("Matrix units"),
         .purpose = phrase("Has NVIDIA's matrix units multiply FP16 and INT8 matrices, and compares each bit of the "
                           "result with the CPU's."),
         .presets = InQuick | InStandard,
         .steps =
             [](const TestContext& context) {
                 return exercising(context, Exercise::MatrixOfHalves, context.exercises.matrixRounds) +
                        exercising(context, Exercise::MatrixOfBytes, context.exercises.matrixRounds);
             },
         .tempo = Tempo::Slow,
         .part = Part::Core},
        {.id = heatId,
         .name = phrase("Heat"),
         .purpose = phrase("Checks and rewrites the memory while the core works as hard as in a game, and compares "
                           "each bit of the core's results with the CPU's."),
         .presets = InQuick | InStandard | InCrashes,
         .detects = {Fault::StuckBit, Fault::UnderLoad, Fault::Arithmetic},
         .steps = [](const TestContext& context) -> Steps {
             return {fill(context.data()), Heat{context.data(), context.staysBusy ? 1.5 * context.holdSeconds : 0},
                     check(context.data())};
         },
         .tempo = Tempo::Steady,
         .leastShare = 0.22},
        {.id = loadPulsesId,
         .name = phrase("Load pulses"),
         .purpose =
             phrase("Steps from idle to full load some 2,000 times a minute, after gaps of half a millisecond to "
                    "a second, and checks every word. Each step begins at another place."),
         .presets = InQuick | InStandard | InCrashes,
         .detects = {Fault::StuckBit, Fault::LoadSteps},
         .steps = stepUpLoad,
         .tempo = Tempo::Slow,
         .periodSeconds = 60},
    };
}

} // namespace vrs
