#include "diagnosis/assessment.h"
#include "helpers.h"
#include "watch/health_watch.h"
#include "watch/reading_filter.h"
#include "watch/speed_watch.h"
#include "watch/temperature.h"

namespace vrs {
namespace {

const SensorReading steadyClocks{.coreMegahertz = 2000, .memoryMegahertz = 9000, .powerThrottled = false};

// A fast and a slow memory test take turns; for `slowTests` of them, both then run at 80%.
std::string noticesOfSpeed(const SensorReading& later, int slowTests = 20, const EventData& first = Probe()) {
    SpeedWatch watch;
    watch.observe({0, first});
    watch.observe({0, Coverage{8 * GiB}});
    std::string ids;
    for (int i = 0; i < 40; ++i) {
        const bool slow = i >= 10 && i < 10 + slowTests;
        watch.observe({0, slow ? later : steadyClocks});
        watch.observe({0, TestStarted{i % 2 == 0 ? "hashed" : "modulo"}});
        const auto moved = scaled(i % 2 == 0 ? 1000 * GiB : 300 * GiB, slow ? 0.8 : 1);
        const auto notice = watch.observe({0, WorkDone{.work = {0, moved, 2}, .finished = true}});
        ids += notice ? notice->id() : "";
    }
    return ids;
}

bool warnsOfRetries(const SensorReading& later, int slowTests = 20) {
    return noticesOfSpeed(later, slowTests) == "link_retries";
}

} // namespace

TEST(Health, ASustainedDropAtSteadyClocksWarnsOfRetries) {
    EXPECT_TRUE(warnsOfRetries(steadyClocks));
    EXPECT_FALSE(warnsOfRetries(steadyClocks, 0));
    EXPECT_FALSE(warnsOfRetries(steadyClocks, 3));
}

TEST(Health, ADropThatIsExplainedDoesNot) {
    EXPECT_FALSE(warnsOfRetries({.coreMegahertz = 2000, .memoryMegahertz = 9000, .powerThrottled = true}));
    EXPECT_FALSE(warnsOfRetries({.coreMegahertz = 2000, .memoryMegahertz = 7000}));
    EXPECT_FALSE(warnsOfRetries({.coreMegahertz = 1500, .memoryMegahertz = 9000}));
    EXPECT_FALSE(warnsOfRetries({}));
    EXPECT_FALSE(warnsOfRetries({.memoryMegahertz = 9000}));
    EXPECT_EQ(noticesOfSpeed(steadyClocks, 20, RunStarted{.device = {.kind = DeviceKind::IntegratedGpu}}), "");
    EXPECT_FALSE(warnsOfRetries({.coreCelsius = 88, .coreMegahertz = 2000, .memoryMegahertz = 9000}));
}

TEST(Health, AnotherProgramIsBlamedAndNotTheCard) {
    auto shared = steadyClocks;
    shared.otherProgram = "game";
    EXPECT_EQ(noticesOfSpeed(shared), "other_program");
    SpeedWatch watch;
    for (const EventData& data : std::vector<EventData>{CardFacts{.peakBytesPerSecond = 4800e9}, Coverage{8 * GiB},
                                                        shared, TestStarted{"hashed"}})
        watch.observe({0, data});
    EXPECT_FALSE(watch.observe({0, WorkDone{.work = {0, 8000 * GiB, 2}, .finished = true}}));
    watch.observe({0, TestStarted{"own-address"}});
    EXPECT_EQ(watch.observe({0, WorkDone{.work = {0, 3500 * GiB, 2}, .finished = true}}).value().values.text("name"),
              "game");
}

TEST(Health, AMissingTemperatureIsNotTooHot) {
    EXPECT_FALSE(overheating({}, 20, {}));
    EXPECT_FALSE(overheating({.coreCelsius = 94, .memoryCelsius = 109}, 95, {}));
    EXPECT_TRUE(overheating({.coreCelsius = 95}, 95, {}));
    EXPECT_TRUE(overheating({.memoryCelsius = 110}, 95, {}));
}

TEST(Health, TheLowerOfOurLimitAndTheCardsStopsARun) {
    const CardFacts card{.memoryLimitCelsius = 95, .coreLimitCelsius = 82};
    EXPECT_FALSE(overheating({.coreCelsius = 81, .memoryCelsius = 94}, 95, card));
    EXPECT_EQ(overheating({.coreCelsius = 82}, 95, card).value().values.number("limit_celsius"), 82);
    EXPECT_TRUE(overheating({.memoryCelsius = 95}, 95, card));
    EXPECT_TRUE(overheating({.coreCelsius = 70}, 70, card));
    EXPECT_FALSE(overheating({.coreCelsius = 50}, 95, {.coreLimitCelsius = 1}));
}

static std::vector<SensorReading> filtered(const std::vector<SensorReading>& readings) {
    ReadingFilter filter;
    std::vector<SensorReading> believed;
    for (auto next = readings.begin(); next != readings.end();)
        believed.push_back(filter.next([&] { return next == readings.end() ? readings.back() : *next++; }));
    return believed;
}

TEST(Health, OneWildTemperatureIsNotBelievedAndARealJumpIs) {
    const SensorReading cool{.coreCelsius = 60};
    const SensorReading hot{.coreCelsius = 120};
    EXPECT_EQ(filtered({cool, hot, cool}), (std::vector{cool, {}, cool}));
    EXPECT_EQ(filtered({hot, cool}), (std::vector{{}, cool}));
    EXPECT_EQ(filtered({cool, hot, hot}), (std::vector{cool, {}, hot}));
}

TEST(Health, OneWildCountIsNotBelievedAndARealRiseIs) {
    const auto count = [](std::uint64_t errors) { return SensorReading{.eccUncorrected = errors}; };
    EXPECT_EQ(filtered({count(5), count(9000), count(5)}), (std::vector{count(5), count(5)}));
    EXPECT_EQ(filtered({count(5), count(0), count(5)}), (std::vector{count(5), count(5)}));
    EXPECT_EQ(filtered({count(5), count(6)}), (std::vector{count(5), count(6)}));
    EXPECT_EQ(filtered({count(~std::uint64_t{0})}).at(0), SensorReading{});
}

TEST(Health, ACorruptInfoRomCondemnsNoGeForce) {
    for (const std::string name : {"NVIDIA GeForce RTX 3080", "NVIDIA H100"}) {
        HealthWatch watch;
        watch.observe({0, RunStarted{.device = {.name = name}}});
        EXPECT_EQ(watch.observe({0, CardFacts{.recordCorrupt = true}}).size(), name == "NVIDIA H100" ? 1 : 0);
    }
}

// The notices for a run whose readings are `first`, then `later` twice.
static std::string noticesFor(const SensorReading& first, const SensorReading& later) {
    HealthWatch watch;
    std::string ids;
    const CardFacts card{
        .maxMemoryMegahertz = 3505, .memoryLimitCelsius = 95, .maxLinkGeneration = 5, .maxLinkWidth = 16};
    for (const auto& event : std::vector<Event>{{0, card}, {0, first}, {0, TestStarted()}, {20, later}, {40, later}})
        for (const auto& notice : watch.observe(event))
            ids += notice.id();
    return ids;
}

TEST(Health, OnlyAnXidThatCallsForServiceDrainsANode) {
    const auto actionAfter = [](std::initializer_list<std::uint64_t> xids) {
        HealthWatch watch;
        RunRecord record;
        for (const auto xid : xids)
            for (const auto& notice : watch.observe({0, SensorReading{.xid = xid}}))
                record.apply({0, notice});
        return assess(record).nodeAction;
    };
    // 79 is a card that has fallen off the bus, and 31 a program's own bad address.
    EXPECT_EQ(actionAfter({31}), NodeAction::Keep);
    EXPECT_EQ(actionAfter({31, 79, 31}), NodeAction::Drain);
}

TEST(Health, TheCardsOwnRecordIsHeldAgainstItsMakersLimits) {
    EXPECT_EQ(noticesFor({.memoryMegahertz = 405, .heatThrottled = true, .pcieReplays = 900, .linkWidth = 1},
                         {.memoryCelsius = 89,
                          .memoryMegahertz = 3505,
                          .powerThrottled = true,
                          .remappedRows = 7,
                          .pcieReplays = 932,
                          .onChipErrors = 0,
                          .linkGeneration = 5,
                          .linkWidth = 16}),
              "");
    EXPECT_EQ(noticesFor({.pcieReplays = 900}, {.pcieReplays = 933, .linkGeneration = 5}), "pcie_replays");
    EXPECT_EQ(noticesFor({.aerErrors = 0}, {.aerErrors = 9, .linkGeneration = 3}), "pcie_replays");
    EXPECT_EQ(noticesFor({}, {.remapPending = true}), "remap_pending");
    EXPECT_EQ(noticesFor({}, {.remappedRows = 8}), "many_remapped_rows");
    EXPECT_EQ(noticesFor({}, {.onChipErrors = 1}), "on_chip_ecc");
    EXPECT_EQ(noticesFor({}, {.xid = 79}), "xid");
    EXPECT_EQ(noticesFor({}, {.linkWidth = 8}), "narrow_link");
    EXPECT_EQ(noticesFor({}, {.linkGeneration = 1}), "slow_link");
    EXPECT_EQ(noticesFor({}, {.needsReset = true}), "needs_reset");
    EXPECT_EQ(noticesFor({.eccUncorrected = 2}, {.eccUncorrected = 2}), "earlier_ecc");
    EXPECT_EQ(noticesFor({}, {.eccUncorrected = 2}), "earlier_ecc");
    EXPECT_EQ(HealthWatch().observe({0, CardFacts{.retiredPages = 60}}).at(0).code, Notice::ManyRetiredPages);
    EXPECT_TRUE(HealthWatch().observe({0, CardFacts{.retiredPages = 59}}).empty());
}

} // namespace vrs
