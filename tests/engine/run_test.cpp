#include "rig.h"
#include "wording/verdict_text.h"

#include <embedded/memorySource.h>

#include <set>
#include <utility>

namespace vrs {
namespace {

/// Gives `first` once, and `later` from then on.
struct ScriptedSensors : SensorSource {
    ScriptedSensors(const SensorReading& first, const SensorReading& then) : next(first), later(then) {}
    void read(SensorReading& reading) override { reading = std::exchange(next, later); }
    SensorReading next;
    SensorReading later;
};

RunRecord withSensors(const SensorReading& first, const SensorReading& later) {
    auto request = smallRequest("quick", 1);
    request.sensors = std::make_shared<ScriptedSensors>(first, later);
    return recordOf(request);
}

RunRecord stoppedIn(std::uint64_t iteration, RunRequest request) {
    request.plan.holdSeconds = 0;
    std::stop_source stop;
    return recordOf(request, stop.get_token(), [&](const Event& event) {
        if (const auto* started = std::get_if<TestStarted>(&event.data);
            started != nullptr && *started == TestStarted{"march", iteration})
            stop.request_stop();
    });
}

} // namespace

TEST(Run, EveryTestPassesOnSoundMemoryOfAnOddSize) {
    auto request = smallRequest("thorough", 3);
    request.device.maxBufferBytes = 3 * MiB;
    const auto record = recordOf(request);
    EXPECT_EQ(assess(record).verdict, Verdict::Pass) << causeText(record.end.cause);
    EXPECT_EQ(record.coverage.bytesTested, 3 * MiB);
    EXPECT_EQ(record.rows.size(), catalogue().size() + 1);
    EXPECT_GT(record.coverage.copyBytesPerSecond, 0);
    EXPECT_TRUE(record.has(Notice::SystemRam));
}

TEST(Run, AStoppedRunNeverPassesUnlessThatWasThePlan) {
    auto request = smallRequest();
    request.plan.iterations = 5;
    EXPECT_EQ(assess(stoppedIn(2, request)).verdict, Verdict::Incomplete);
    request.plan.iterations = 0;
    EXPECT_EQ(assess(stoppedIn(1, request)).verdict, Verdict::Incomplete);
    EXPECT_EQ(assess(stoppedIn(2, request)).verdict, Verdict::Pass);
}

TEST(Run, ATimedRunFinishesItsFirstIterationAndStaysBusyThroughHolds) {
    auto request = smallRequest();
    request.clock = std::make_shared<FakeClock>(0.001);
    setDuration(request.plan, 0.5);
    const auto record = recordOf(request);
    EXPECT_EQ(assess(record).verdict, Verdict::Pass);
    EXPECT_EQ(record.iterationsDone, 1U);
    const auto retention = *std::ranges::find(record.rows, "retention", &TestRow::test);
    EXPECT_EQ(retention.work.idleSeconds, 0);
    EXPECT_GT(retention.work.bytesChecked, 4 * record.coverage.bytesTested);
}

TEST(Run, ABusyHoldFindsAFadingBit) {
    auto request = smallRequest();
    request.clock = std::make_shared<FakeClock>(0.001);
    request.plan.tests = {"retention"};
    request.plan.simulate = "retention";
    setDuration(request.plan, 2);
    EXPECT_EQ(assess(recordOf(request)).verdict, Verdict::ErrorsFound);
}

TEST(Run, TheSameSeedGivesTheSameErrors) {
    auto request = smallRequest("quick");
    request.plan.tests = {"hashed", "march"};
    request.plan.simulate = "stuck-bit";
    const auto expectedValues = [&] {
        std::multiset<std::uint32_t> values;
        for (const auto& sample : recordOf(request).samples)
            values.insert(sample.expected);
        return values;
    };
    const auto first = expectedValues();
    EXPECT_EQ(expectedValues(), first);
    request.plan.seed = 2;
    EXPECT_NE(expectedValues(), first);
}

TEST(Run, ItStopsAtTheFirstErrorIfAsked) {
    auto request = smallRequest();
    request.plan.tests = {"hashed"};
    request.plan.simulate = "all-wrong";
    request.plan.stopOnError = true;
    const auto record = recordOf(request);
    EXPECT_EQ(record.end.ending, Ending::StoppedAtError);
    EXPECT_EQ(record.rows.size(), 1U);
}

// The fading bit stands in for contents that a suspend has lost.
TEST(Run, WhatASuspendSpoilsIsRunAgainAndNotCounted) {
    struct SleepsOnce : FakeClock {
        void sleep(double duration) override {
            FakeClock::sleep(duration);
            suspended = 100;
        }
        double suspendedSeconds() override { return suspended; }
        double suspended = 0;
    };
    auto request = smallRequest();
    request.plan.tests = {"retention"};
    request.plan.simulate = "retention";
    const auto once = recordOf(request);
    request.clock = std::make_shared<SleepsOnce>();
    const auto again = recordOf(request);
    EXPECT_TRUE(again.has(Notice::Suspended));
    EXPECT_GT(again.rows.back().work.bytesChecked, once.rows.back().work.bytesChecked);
    EXPECT_EQ(again.errors.words, once.errors.words);
}

TEST(Run, ASleepInTheFirstLaunchesRepeatsThem) {
    struct SleepsAtLaunch : FakeClock, MemoryHook {
        explicit SleepsAtLaunch(int launch) : launchesLeft(launch) {}
        [[nodiscard]] std::string source() const override { return embedded::memorySource; }
        std::uint64_t beforeLaunch(Session& /*session*/, const Arena& /*arena*/, std::uint64_t offset) override {
            --launchesLeft;
            return offset;
        }
        double suspendedSeconds() override { return launchesLeft < 0 ? 100 : 0; }
        int launchesLeft;
    };
    for (int launch = 0; launch < 6; ++launch) {
        auto request = smallRequest("check", 1);
        // Only a card's own memory is timed.
        request.device.kind = DeviceKind::DiscreteGpu;
        const auto sleeper = std::make_shared<SleepsAtLaunch>(launch);
        request.clock = sleeper;
        request.hook = sleeper;
        const auto record = recordOf(request);
        EXPECT_TRUE(record.has(Notice::Suspended));
        EXPECT_EQ(record.iterationsDone, 1U) << causeText(record.end.cause);
    }
}

TEST(Run, SensorsEnterTheVerdict) {
    const auto corrected = withSensors({.eccCorrected = 5}, {.eccCorrected = 9});
    EXPECT_EQ(verdictText(corrected).headline, "Partial pass, with a warning");
    EXPECT_TRUE(corrected.has(Notice::EccCorrected));
    EXPECT_EQ(verdictText(withSensors({.eccCorrected = 5}, {.eccCorrected = 5})).headline, "Partial pass");
    EXPECT_EQ(assess(withSensors({.eccUncorrected = 0}, {.eccUncorrected = 1})).verdict, Verdict::ErrorsFound);
    const auto remapped = withSensors({.remappingFailed = true}, {});
    EXPECT_TRUE(remapped.has(Notice::RemappingFailed));
    EXPECT_EQ(assess(remapped).verdict, Verdict::ErrorsFound);
    EXPECT_EQ(withSensors({.coreCelsius = 96}, {.coreCelsius = 96}).end.ending, Ending::TooHot);
    EXPECT_EQ(withSensors({.coreCelsius = 120}, {.coreCelsius = 60}).end.ending, Ending::Completed);
    const auto brokenSensor = withSensors({.coreCelsius = 511}, {.coreCelsius = 511});
    EXPECT_EQ(assess(brokenSensor).verdict, Verdict::Pass);
    EXPECT_TRUE(brokenSensor.has(Notice::SensorFault));
}

TEST(Run, ErrorsThatEccCannotCorrectStopARunThatStopsOnErrors) {
    auto request = smallRequest("until-stopped", 1);
    request.plan.iterations = 0;
    request.plan.stopOnError = true;
    request.sensors =
        std::make_shared<ScriptedSensors>(SensorReading{.eccUncorrected = 0}, SensorReading{.eccUncorrected = 1});
    EXPECT_EQ(recordOf(request).end.ending, Ending::StoppedAtError);
}

TEST(Run, HeatDuringTheLastFollowUpEndsItAsTooHot) {
    struct HotInFollowUp : SensorSource, FakeClock {
        void read(SensorReading& reading) override { reading.coreCelsius = readings > 0 && readings++ > 0 ? 100 : 50; }
        // The follow-up's wait lasts until two hot readings have been taken.
        void sleep(double duration) override {
            for (readings = 1; readings < 3;)
                std::this_thread::sleep_for(std::chrono::milliseconds(10));
            FakeClock::sleep(duration);
        }
        std::atomic<int> readings = 0;
    };
    auto request = smallRequest("quick", 1);
    request.plan.tests = {"hashed"};
    request.plan.simulate = "random-flips";
    request.plan.stopOnError = true;
    const auto card = std::make_shared<HotInFollowUp>();
    request.sensors = card;
    request.clock = card;
    EXPECT_EQ(recordOf(request).end.ending, Ending::TooHot);
}

// This hook drops the smallest writes.
TEST(SelfCheck, FailsWhenWritesDoNotArrive) {
    auto request = smallRequest("quick", 1);
    request.hook = hookWith("return readLanes(memory.data, index, lanes);",
                            "if (get_num_groups(0) > 1) writeLanes(memory.data, index, lanes, value);");
    EXPECT_EQ(assess(recordOf(request)).verdict, Verdict::DeviceFailed);
}

TEST(Run, ABugOfOursIsNotBlamedOnTheDevice) {
    struct Buggy : ScriptedSensors {
        Buggy() : ScriptedSensors({}, {}) {}
        std::optional<std::uint64_t> freeBytes() override { throw std::out_of_range("an index"); }
    };
    auto request = smallRequest();
    request.sensors = std::make_shared<Buggy>();
    const auto record = recordOf(request);
    EXPECT_EQ(assess(record).verdict, Verdict::CouldNotTest);
    EXPECT_EQ(record.end.cause.code, Cause::OwnBug);
}

TEST(Run, EachPartIsSoundFaultyOrNotTested) {
    using enum PartState;
    auto request = smallRequest("quick", 1);
    const auto clean = recordOf(request);
    EXPECT_EQ(assess(clean).parts, (std::array{PartlyTested, Sound, NotTested, Sound}));
    EXPECT_TRUE(std::ranges::find(clean.rows, "cache", &TestRow::test)->unsupported);
    auto stopped = clean;
    stopped.end.ending = Ending::Stopped;
    EXPECT_EQ(assess(stopped).parts, (std::array{NotTested, NotTested, NotTested, NotTested}));
    request.plan.simulate = "arithmetic";
    const auto slipping = recordOf(request);
    EXPECT_EQ(assess(slipping).parts, (std::array{PartlyTested, Sound, Sound, Faulty}));
    EXPECT_EQ(assess(slipping).verdict, Verdict::ErrorsFound);
}

} // namespace vrs
