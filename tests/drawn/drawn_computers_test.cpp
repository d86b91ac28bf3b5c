// Computers of every kind, healthy and sick. No device is behind them: their sizes, speeds and readings go through the
// engine's own sizing, proof of residency, watches and judgement.
#include "dice.h"
#include "helpers.h"
#include "preparation/residency.h"
#include "preparation/sizing.h"
#include "report/reports.h"
#include "run/event_stream.h"
#include "watch/reading_filter.h"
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
    /// Its sensors give nothing for so many readings, and then miss one in so many, if that is not 0.
    unsigned lateReadings = 0;
    unsigned missesOneIn = 0;
    std::uint64_t seed = 0;
    /// A sick one goes down in this test.
    std::string crashesIn;
    double frozenSeconds = 0;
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
    computer.lateReadings = dice.oneIn(4) ? dice.below(6) : 0;
    computer.missesOneIn = dice.oneIn(3) ? 3 + dice.below(20) : 0;
    if (source == Windows && dice.oneIn(2))
        computer.usual.hotSpotCelsius = *computer.usual.coreCelsius + 10 + dice.below(22);
    if (source == Windows)
        return;
    computer.card.maxCoreMegahertz = 1900 * dice.logBetween(1, 1.6);
    computer.usual.eccUncorrected = dice.oneIn(3) ? std::optional<std::uint64_t>(0) : std::nullopt;
    computer.card.coreLimitCelsius = 84 + dice.below(16);
    computer.card.peakBytesPerSecond = computer.bytesPerSecond / dice.logBetween(0.75, 0.92);
    const bool holdsTarget = !computer.onBattery && dice.oneIn(5);
    computer.card.coreTargetCelsius = holdsTarget ? 75 : 83;
    computer.usual.coreCelsius = holdsTarget ? 75 : computer.usual.coreCelsius;
    computer.usual.heatThrottled = computer.onBattery || holdsTarget;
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
    computer.seed = dice.next();
    computer.meetsPowerLimit = dice.oneIn(3);
    drawSensors(dice, computer, dice.logBetween(900, 14000));
    return computer;
}

// Each reading wavers, some are missing, and one in the run is wild.
SensorReading asRead(SensorReading reading, const DrawnComputer& computer, unsigned number) {
    Dice dice(derive(computer.seed, number));
    if (number < computer.lateReadings || (computer.missesOneIn > 0 && dice.oneIn(computer.missesOneIn)))
        return {};
    const bool wild = number == computer.seed % 80;
    for (auto* celsius : {&reading.coreCelsius, &reading.hotSpotCelsius})
        if (*celsius)
            *celsius = wild ? dice.below(140) : **celsius + dice.below(5) - 2.0;
    if (wild && reading.memoryMegahertz)
        reading.coreMegahertz = reading.memoryMegahertz = dice.oneIn(2) ? 0 : 405;
    if (wild && reading.eccUncorrected)
        reading.eccUncorrected = dice.next() >> dice.below(60);
    return reading;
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
    ReadingFilter filter;
    unsigned readings = 0;
    bool wasTooHot = false;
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
        for (const auto& test : plan.tests) {
            events.send(filter.next([&] { return asRead(reading, computer, readings++); }));
            const bool tooHot = overheating(filter.raw, plan.maxTemperatureCelsius, computer.card).has_value();
            EXPECT_FALSE(std::exchange(wasTooHot, tooHot) && tooHot);
            events.send(TestStarted{test, iteration});
            if (test == computer.crashesIn) {
                events.send(RunEnded{Ending::DeviceFailed});
                return record;
            }
            now += 2;
            events.send(WorkDone{.work = {GiB, static_cast<std::uint64_t>(2 * speed), 2}, .finished = true});
        }
        events.send(IterationDone{iteration});
    }
    if (computer.frozenSeconds > 0)
        events.send(Froze{computer.frozenSeconds});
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

TEST(Drawn, EachSicknessShowsThroughNoisySensors) {
    const std::vector<std::pair<Notice::Code, void (*)(DrawnComputer&)>> sicknesses{
        {Notice::HiddenHeat,
         [](DrawnComputer& c) { std::tie(c.usual.coreCelsius, c.usual.heatThrottled) = std::pair(56, true); }},
        {Notice::HotSpot,
         [](DrawnComputer& c) { std::tie(c.usual.coreCelsius, c.usual.hotSpotCelsius) = std::pair(56, 110); }},
        {Notice::CorePinned, [](DrawnComputer& c) { c.usual.coreMegahertz = 210; }},
        {Notice::LowBandwidth, [](DrawnComputer& c) { c.card.peakBytesPerSecond = 4 * c.bytesPerSecond; }},
        {Notice::Froze, [](DrawnComputer& c) { c.frozenSeconds = 20; }}};
    unsigned tried = 0;
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
        auto healthy = drawComputer(seed);
        if (!healthy.card.maxCoreMegahertz || healthy.usual.heatThrottled == true || healthy.startsGame ||
            healthy.device.memoryBytes < 3 * GiB)
            continue;
        healthy.meetsPowerLimit = false;
        ++tried;
        for (const auto& [code, sicken] : sicknesses) {
            auto computer = healthy;
            sicken(computer);
            const auto warnings = assess(standardRunOn(computer)).warnings;
            EXPECT_TRUE(warnings.size() == 1 && warnings.front().code == code) << seed << ' ' << noticeIds.at(code);
        }
    }
    EXPECT_GT(tried, 20);
}

TEST(Drawn, ACrashAloneNamesItsLoadAndCondemnsNoCard) {
    const auto tests = planFor("standard").tests;
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
        auto computer = drawComputer(seed);
        computer.crashesIn = tests.at(seed % tests.size());
        const auto assessment = assess(standardRunOn(computer));
        EXPECT_EQ(assessment.exitCode(false), 4);
        EXPECT_EQ(assessment.crash.value().load, loadOf(computer.crashesIn));
        EXPECT_TRUE(assessment.advice == Advice::TestMore || assessment.advice == Advice::FixComputer) << seed;
        EXPECT_LE(std::ranges::max(assessment.parts), PartState::Sound);
    }
}

} // namespace vrs
