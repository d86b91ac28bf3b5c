#include "report/reports.h"
#include "watched_card.h"
#include "wording/glance.h"

namespace vrs {
namespace {

void expectPlainPass(const WatchedCard& card) {
    const auto record = card.run();
    EXPECT_EQ(assess(record).tone, Tone::Good) << summaryText(record);
    EXPECT_EQ(assess(record).action, Action::NothingToFix);
}

void expectWarning(const WatchedCard& card, const std::string& id, Advice advice) {
    const auto record = card.run();
    const auto assessment = assess(record);
    ASSERT_EQ(assessment.warnings.size(), 1) << summaryText(record);
    EXPECT_EQ(assessment.warnings.front().id(), id);
    EXPECT_EQ(assessment.advice, advice);
    EXPECT_EQ(assessment.exitCode(true), 5);
    EXPECT_EQ(partTiles(record).back().tone == Tone::Warning, advice == Advice::CheckCooling);
    EXPECT_TRUE(contains(jsonReport({record}), id));
}

} // namespace

TEST(Signs, ACoolCoreThatIsSlowedByHeatPointsAtTheMemory) {
    WatchedCard card;
    expectPlainPass(card);
    card.usual.coreCelsius = 56;
    card.usual.heatThrottled = true;
    card.card.coreTargetCelsius = 83;
    expectWarning(card, "hidden_heat", Advice::CheckCooling);
    card.usual.memoryMegahertz = 405;
    card.shareOfPeak = 0.03;
    EXPECT_EQ(assess(card.run()).tone, Tone::Partial) << "A laptop on battery is not too hot.";
}

TEST(Signs, ALaptopMayHoldItsTargetUnlessItCrawls) {
    WatchedCard card;
    card.card.coreTargetCelsius = card.usual.coreCelsius = 75;
    card.usual.heatThrottled = true;
    expectPlainPass(card);
    card.card.coreTargetCelsius = card.usual.coreCelsius = 87;
    expectWarning(card, "heat_throttled", Advice::CheckCooling);
    card.device.name += " Laptop GPU";
    expectPlainPass(card);
    card.usual.coreMegahertz = 300;
    expectWarning(card, "heat_throttled", Advice::CheckCooling);
}

TEST(Signs, AHotSpotIsJudgedByItsRiseOverTheEdge) {
    WatchedCard card;
    card.usual = {.coreCelsius = 85, .hotSpotCelsius = 113};
    expectPlainPass(card);
    EXPECT_TRUE(contains(htmlReport({card.run()}), "hot spot 113"));
    card.usual = {.coreCelsius = 56, .hotSpotCelsius = 110};
    expectWarning(card, "hot_spot", Advice::CheckCooling);
}

TEST(Signs, HotMemoryAndThePowerBrakeAreWarnings) {
    WatchedCard card;
    card.usual.memoryCelsius = 101;
    expectWarning(card, "memory_hot", Advice::CheckCooling);
    card.usual = {.coreCelsius = 50, .coreMegahertz = 300, .powerBrake = true};
    expectWarning(card, "power_brake", Advice::CheckPower);
}

TEST(Signs, APinnedCoreIsNotOk) {
    WatchedCard card;
    card.usual.powerThrottled = true;
    card.usual.coreMegahertz = 1635;
    expectPlainPass(card);
    card.usual.coreMegahertz = 210;
    card.shareOfPeak = 0.2;
    expectWarning(card, "core_pinned", Advice::FixComputer);
    EXPECT_EQ(assess(card.run()).stateOf(Part::Core), PartState::PartlyTested);
}

TEST(Signs, AMemoryClockThatFallsIsNoPlainPassAndOneForComputeIs) {
    WatchedCard card;
    card.change = [](double share, SensorReading& reading) { reading.memoryMegahertz = share > 0.67 ? 405 : 9501; };
    expectWarning(card, "clock_fell", Advice::FixComputer);
    card.change = {};
    card.usual.memoryMegahertz = 0.69 * 9501;
    card.shareOfPeak *= 0.69;
    expectPlainPass(card);
    EXPECT_TRUE(assess(card.run()).has(Notice::ComputeClock));
}

TEST(Signs, ACardFarBelowItsPeakIsSlowUnlessItIsSharedOrASlice) {
    WatchedCard card;
    for (const double share : {0.25, 0.003}) {
        card.shareOfPeak = share;
        expectWarning(card, "low_bandwidth", Advice::FixComputer);
    }
    card.events = {Notice{Notice::OtherProgram}};
    expectWarning(card, "other_program", Advice::FixComputer);
    card.events = {};
    card.device.name = "NVIDIA H100 80GB HBM3 MIG 1g.10gb";
    expectPlainPass(card);
}

TEST(Signs, AFreezeIsAWarningAndAStallAloneIsNot) {
    expectWarning({.events = {Stalled{20}, Stalled{0}, Froze{20}}}, "froze", Advice::FixComputer);
    expectPlainPass({.events = {Stalled{20}, Stalled{0}}});
}

TEST(Signs, ATemperatureLimitThatIsOffIsTold) {
    WatchedCard card;
    card.change = [](double share, SensorReading& reading) {
        reading.coreCelsius = share < 0.5 ? std::optional(60 + 60 * share) : std::nullopt;
    };
    expectWarning(card, "sensor_lost_hot", Advice::CheckCooling);
    for (const double lostAt : {0.0, 0.5}) {
        card.change = [&](double share, SensorReading& reading) {
            reading.coreCelsius = share < lostAt ? reading.coreCelsius : std::nullopt;
        };
        expectPlainPass(card);
        EXPECT_TRUE(assess(card.run()).has(lostAt > 0 ? Notice::SensorLost : Notice::NoTemperature));
        EXPECT_EQ(partTiles(card.run()).back().detail, "the limit is off");
    }
}

TEST(Signs, AChipOlderThanItsNameIsAWarningToTheBuyer) {
    const auto named = [](const char* name, int major, int minor) {
        WatchedCard card;
        card.device.name = name;
        card.device.answers = {{"capability_major_nv", major}, {"capability_minor_nv", minor}};
        return card;
    };
    expectWarning(named("GeForce GTX 1050 Ti", 2, 1), "older_chip", Advice::Replace);
    expectWarning(named("NVIDIA GeForce RTX 4090", 8, 6), "older_chip", Advice::Replace);
    expectPlainPass(named("GeForce GTX 1050 Ti", 6, 1));
    expectPlainPass(named("NVIDIA GeForce RTX 2050", 8, 6));
    expectPlainPass(named("Quadro RTX 4000", 7, 5));
    expectPlainPass(named("NVIDIA GeForce XT 9", 3, 0));
}

TEST(Signs, OneWildReadingChangesNothing) {
    for (const auto& wild :
         std::vector<SensorReading>{{.coreCelsius = 120, .memoryCelsius = 120, .heatThrottled = true},
                                    {.coreMegahertz = 0, .memoryMegahertz = 0, .powerBrake = true},
                                    {.coreCelsius = 50, .hotSpotCelsius = 120},
                                    {.eccUncorrected = ~std::uint64_t{0}}}) {
        WatchedCard card;
        card.usual.eccUncorrected = 0;
        card.change = [&, readings = 0](double /*share*/, SensorReading& reading) mutable {
            reading = ++readings == 30 ? wild : reading;
        };
        expectPlainPass(card);
    }
}

} // namespace vrs
