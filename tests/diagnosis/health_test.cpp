#include "diagnosis/health.h"
#include "helpers.h"

namespace vrs {
namespace {

const SensorReading steadyClocks{.coreMegahertz = 2000, .memoryMegahertz = 9000, .powerThrottled = false};

// A fast and a slow memory test take turns; for `slowTests` of them, both then run at 80%.
bool warnsOfRetries(const SensorReading& later, int slowTests = 20) {
    RetryWatch watch;
    bool warned = false;
    for (int i = 0; i < 40; ++i) {
        const bool slow = i >= 10 && i < 10 + slowTests;
        watch.observe({0, slow ? later : steadyClocks});
        watch.observe({0, TestStarted{i % 2 == 0 ? "hashed" : "modulo"}});
        const auto moved = scaled(i % 2 == 0 ? 1000 * GiB : 300 * GiB, slow ? 0.8 : 1);
        const auto notice = watch.observe({0, WorkDone{.work = {0, moved, 2}, .finished = true}});
        warned = warned || (notice && notice->code == Notice::LinkRetries);
    }
    return warned;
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
    EXPECT_FALSE(warnsOfRetries({.coreCelsius = 88, .coreMegahertz = 2000, .memoryMegahertz = 9000}));
}

TEST(Health, AMissingTemperatureIsNotTooHot) {
    EXPECT_FALSE(overheating({}, 20));
    EXPECT_FALSE(overheating({.coreCelsius = 94, .memoryCelsius = 109}, 95));
    EXPECT_TRUE(overheating({.coreCelsius = 95}, 95));
    EXPECT_TRUE(overheating({.memoryCelsius = 110}, 95));
}

TEST(Health, AComputeClockBelowThatOfGamesIsSaid) {
    for (const double megahertz : {3005, 3505}) {
        RetryWatch watch;
        watch.observe({0, CardFacts{.maxMemoryMegahertz = 3505}});
        watch.observe({1, SensorReading{.memoryMegahertz = megahertz}});
        EXPECT_EQ(watch.observe({9, IterationDone{1}}).has_value(), megahertz == 3005);
    }
}

} // namespace vrs
