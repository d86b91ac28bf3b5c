// Healthy computers of every kind. No device is behind them: their sizes, speeds and readings go through the engine's
// own sizing, proof of residency, watches and judgement.
#include "dice.h"
#include "helpers.h"
#include "preparation/residency.h"
#include "preparation/sizing.h"
#include "report/reports.h"
#include "run/event_stream.h"
#include "watch/temperature.h"
#include "wording/verdict_text.h"

namespace vrs {
namespace {

struct DrawnComputer {
    DeviceInfo device;
    CardFacts card;
    MemoryBudget budget;
    Probe probe;
    SensorReading usual;
    double bytesPerSecond = 0;
    bool onBattery = false;
    /// From the middle of the run on, it is slowed by its power limit or by a game.
    bool meetsPowerLimit = false;
    bool startsGame = false;
};

void drawSensors(Dice& dice, DrawnComputer& computer, double memoryMegahertz) {
    enum { None, Windows, Nvidia };
    const auto source = dice.below(3);
    if (source == None)
        return;
    computer.onBattery = dice.oneIn(5);
    computer.card.maxMemoryMegahertz = memoryMegahertz;
    computer.usual.coreCelsius = 35 + dice.below(computer.onBattery ? 20 : 45);
    computer.usual.memoryMegahertz = memoryMegahertz * (computer.onBattery ? 0.12 : dice.logBetween(0.86, 1));
    if (source == Nvidia || dice.oneIn(2))
        computer.usual.coreMegahertz = 1900;
    if (source == Windows)
        return;
    computer.card.coreLimitCelsius = 82 + dice.below(18);
    computer.card.peakBytesPerSecond = computer.bytesPerSecond / 0.85;
    computer.usual.heatThrottled = computer.onBattery;
    computer.startsGame = dice.oneIn(4);
}

DrawnComputer drawComputer(std::uint64_t seed) {
    Dice dice(seed);
    constexpr std::array<std::uint64_t, 10> gibibytes{1, 2, 3, 4, 6, 8, 12, 24, 80, 140};
    const auto bytes = gibibytes.at(dice.below(gibibytes.size())) * GiB;
    const bool desktop = bytes < 80 * GiB && !dice.oneIn(5);
    const auto held = desktop ? std::min((900 + dice.below(551)) * MiB, bytes - 124 * MiB) : bytes / 200;
    DrawnComputer computer{.device = {.name = "Drawn card", .memoryBytes = bytes, .mayDriveDisplay = desktop},
                           .card = {.maxLinkGeneration = 3 + dice.below(3)},
                           .budget = {bytes - held, 8 * GiB, desktop}};
    if (dice.oneIn(4))
        computer.budget.deviceFreeBytes.reset();
    const double ceiling = linkCeilingOf(computer.card);
    computer.probe = {0.001, ceiling * dice.logBetween(0.1, 0.85), ceiling};
    computer.bytesPerSecond = ceiling * dice.logBetween(1.3, 60);
    computer.meetsPowerLimit = dice.oneIn(3);
    drawSensors(dice, computer, dice.logBetween(900, 14000));
    return computer;
}

RunRecord standardRunOn(const DrawnComputer& computer) {
    RunRecord record;
    double now = 0;
    EventStream events([&](const Event& event) { record.apply({now, event.data}); }, std::make_shared<Clock>());
    const auto plan = planFor("standard");
    const auto target = sizeTarget(plan.size, computer.device, computer.budget);
    EXPECT_GE(target.wantedBytes, target.sufficientBytes);
    EXPECT_TRUE(outrunsLink(computer.bytesPerSecond, computer.probe));
    events.send(RunStarted{.device = computer.device, .plan = plan});
    events.send(computer.card);
    events.send(Coverage{.bytesTested = target.wantedBytes, .fairBytes = target.fairBytes});
    for (const auto& notice : coverageNotices(plan.size, computer.device, computer.budget, target.wantedBytes))
        events.send(notice);
    for (std::uint64_t iteration = 1; iteration <= 4; ++iteration) {
        auto reading = computer.usual;
        double speed = computer.bytesPerSecond * (computer.onBattery ? 0.12 : 1);
        if (iteration > 2 && computer.meetsPowerLimit) {
            reading.coreMegahertz = reading.coreMegahertz ? std::optional(1500.0) : std::nullopt;
            speed *= 0.85;
        }
        if (iteration > 2 && computer.startsGame) {
            reading.otherProgram = "game.exe";
            speed /= 2;
        }
        dropImpossible(reading);
        EXPECT_FALSE(overheating(reading, plan.maxTemperatureCelsius, computer.card));
        for (const auto& test : plan.tests) {
            events.send(reading);
            events.send(TestStarted{test, iteration});
            now += 2;
            events.send(WorkDone{.work = {GiB, static_cast<std::uint64_t>(2 * speed), 2}, .finished = true});
        }
        events.send(IterationDone{iteration});
    }
    events.send(RunEnded{Ending::Completed});
    return record;
}

} // namespace

TEST(Drawn, NoHealthyComputerIsAccusedAndOnlyABatteryOrAGameSpoilsItsPass) {
    for (std::uint64_t seed = 0; seed < 400; ++seed) {
        SCOPED_TRACE(seed);
        const auto computer = drawComputer(seed);
        const auto record = standardRunOn(computer);
        const auto assessment = assess(record);
        ASSERT_EQ(assess(record).tone, computer.startsGame  ? Tone::Warning
                                       : computer.onBattery ? Tone::Partial
                                                            : Tone::Good)
            << summaryText(record);
        EXPECT_EQ(assessment.advice, computer.startsGame || computer.onBattery ? Advice::FixComputer : Advice::None);
        for (const auto& warning : assessment.warnings)
            EXPECT_EQ(warning.code, Notice::OtherProgram);
    }
}

} // namespace vrs
