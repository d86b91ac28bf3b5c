#include "diagnosis/assessment.h"

#include "base/text.h"
#include "helpers.h"
#include "wording/tuning_text.h"
#include "wording/verdict_text.h"

#include <random>

namespace vrs {
namespace {

struct Setting {
    double megahertz = 0;
    /// Of the bandwidth that the clock promises.
    double share = 1;
    bool atPowerLimit = false;
    std::uint64_t errors = 0;
};

// Six seconds at each setting, with noise, one very slow moment, and a sensor that sees each change late.
RunRecord tunedThrough(const std::vector<Setting>& settings) {
    RunRecord record{.start = {.plan = planFor("tune")}, .current = {"hashed", 1}};
    std::mt19937 random(1);
    std::uniform_real_distribution noise(0.9985, 1.0015);
    for (const auto& setting : settings)
        for (int moment = 0; moment < 12; ++moment) {
            const double speed = setting.megahertz * 88e6 * setting.share * noise(random) * (moment == 6 ? 0.5 : 1);
            record.apply({0, WorkDone{{0, static_cast<std::uint64_t>(speed / 2), 0.5}}});
            if (moment == 0 && setting.errors > 0)
                record.apply({0, ErrorsFound{{.words = setting.errors}}});
            if (moment % 2 == 1)
                record.apply({0, SensorReading{.coreMegahertz = setting.atPowerLimit ? 2400 : 2600,
                                               .memoryMegahertz = setting.megahertz,
                                               .powerThrottled = setting.atPowerLimit}});
        }
    return record;
}

std::string statesFor(const std::vector<Setting>& settings) {
    std::vector<std::string> states;
    for (const auto& judged : assess(tunedThrough(settings)).tuning.steps)
        states.emplace_back(judged.best ? "best" : stateId(judged));
    return joined(states, " ");
}

} // namespace

TEST(Tuning, ALossOfTwoPercentIsSeen) {
    EXPECT_EQ(statesFor({{10500}, {11000}, {11250}}), "steady steady best");
    EXPECT_EQ(statesFor({{10500}, {11000}, {11250, 0.98}, {11500, 0.9, false, 12}}), "steady best retrying errors");
}

TEST(Tuning, NeitherOneDipNorThePowerLimitIsTakenForRetries) {
    EXPECT_EQ(statesFor({{10500}, {11000, 0.96}, {11250}}), "steady dip best");
    EXPECT_EQ(statesFor({{10500}, {11000, 0.96, true}}), "best throttled");
}

TEST(Tuning, AClockThatHasHadErrorsIsNeverTheBest) {
    EXPECT_EQ(statesFor({{10500}, {11000}, {10750}, {11000, 1, false, 1}}), "steady steady best errors");
}

TEST(Tuning, EveryKindOfErrorCountsInItsStepAndOnlyTheMemorysBlameTheClock) {
    const auto after = [](const std::vector<EventData>& events) {
        auto record = tunedThrough({{10500}, {11000}});
        for (const auto& event : events)
            record.apply({0, event});
        record.apply({0, RunEnded{Ending::Completed}});
        EXPECT_EQ(assess(record).tuning.best()->step.memoryMegahertz, 10500);
        return assess(record).action;
    };
    const auto counted = [](std::uint64_t corrected, std::uint64_t uncorrected) {
        return SensorReading{.memoryMegahertz = 11000, .eccCorrected = corrected, .eccUncorrected = uncorrected};
    };
    EXPECT_EQ(after({counted(0, 0), counted(0, 3)}), Action::GoBack);
    EXPECT_EQ(after({counted(0, 0), counted(3, 0)}), Action::UseBestClock);
    EXPECT_EQ(after({PartErrors{"link", 500, {}, 500, 1000}}), Action::Reseat);
}

TEST(Tuning, ACardWhoseClockWasRaisedIsNotReturnedThoughItsLinkFailsToo) {
    auto record = tunedThrough({{9000}, {9500, 1, false, 2}});
    for (const std::uint32_t data : {0U, 2U})
        record.samples.push_back({.offset = 4096, .expected = data, .actual = data | 1, .test = "hashed"});
    record.coverage = {.bytesTested = 8 * GiB, .regionBytes = 8 * MiB};
    record.errors.raised[0] = 2;
    record.apply({0, PartErrors{"link", 500, {}, 500, 1000}});
    record.apply({0, RunEnded{Ending::Completed}});
    EXPECT_EQ(findingIds(record), "fixed_cells+link");
    EXPECT_EQ(assess(record).action, Action::LowerMemoryClock);
    EXPECT_EQ(assess(record).conditions.memoryOverclockMegahertz, 500);
    record.tuning.latest = {};
    for (auto& step : record.tuning.steps)
        step.memoryMegahertz.reset();
    EXPECT_EQ(assess(record).action, Action::ResetOverclock);
}

TEST(Tuning, ErrorsThatBeginAtAnotherClockAreNoWarmUp) {
    const auto warmsUp = [](const std::vector<Setting>& settings) {
        auto record = tunedThrough(settings);
        record.rows.assign(6, {.test = "hashed", .errorWords = 100});
        record.firstErrorIteration = 20;
        record.current.iteration = 25;
        // The link's errors keep the run from being put down to the clock alone.
        record.apply({0, PartErrors{"link", 500, {}, 500, 1000}});
        record.apply({0, RunEnded{Ending::Completed}});
        return assess(record).has(Finding::WarmUp);
    };
    EXPECT_TRUE(warmsUp({{9000, 1, false, 600}}));
    EXPECT_FALSE(warmsUp({{9000}, {9500, 1, false, 600}}));
}

TEST(Tuning, OffsetsCountFromStockWhereTheDriverTells) {
    auto record = tunedThrough({{10500}, {11000}});
    EXPECT_EQ(assess(record).tuning.megahertzAboveStart, 500);
    EXPECT_TRUE(contains(bestStepText(assess(record).tuning, record), "11000 MHz (+500 MHz"));
    record.tuning.latest.memoryOverclockMegahertz = 800;
    EXPECT_TRUE(contains(bestStepText(assess(record).tuning, record), "11000 MHz (+800 MHz"));
}

TEST(Tuning, TheClockIsBlamedOnlyAboveACleanStep) {
    const auto raised = verdictText(tunedThrough({{10500}, {11000, 1, false, 9}}));
    EXPECT_EQ(raised.answer, "Stay at 10500 MHz");
    EXPECT_TRUE(contains(raised.reason, "The memory clock was too high"));
    EXPECT_TRUE(raised.action.starts_with("Go back"));
    auto record = tunedThrough({{10500, 1, false, 9}});
    EXPECT_EQ(verdictText(record).headline, "Testing: errors found");
    record.apply({0, RunEnded{Ending::Stopped}});
    EXPECT_FALSE(assess(record).tuning.tooHigh);
    record.firstErrorIteration = 5;
    record.tuning.latest = {};
    EXPECT_FALSE(assess(record).tuning.tooHigh);
}

TEST(Tuning, ARunThatIsKilledBlamesTheClockOnlyIfItWasRaised) {
    auto first = tunedThrough({{10500}});
    first.apply({0, RunEnded{Ending::Interrupted}});
    EXPECT_EQ(verdictText(first).answer, "There is no result");
    auto raised = tunedThrough({{10500}, {11000}});
    raised.apply({0, RunEnded{Ending::Interrupted}});
    EXPECT_TRUE(contains(verdictText(raised).reason, "The GPU crashed at a memory clock of 11000 MHz"));
}

TEST(Tuning, MemoryThatFailedOnlyAboveItsBestClockIsNotFaulty) {
    auto record = tunedThrough({{9000}, {9500, 1, false, 900}});
    record.apply({0, SensorReading{.memoryMegahertz = 9000}});
    for (const auto ending : {Ending::Running, Ending::Completed}) {
        record.end = {ending};
        EXPECT_EQ(verdictText(record).answer, "Stay at 9000 MHz");
        EXPECT_FALSE(contains(verdictText(record).action, "Go back"));
        EXPECT_LT(assess(record).stateOf(Part::Memory), PartState::Suspect);
        EXPECT_EQ(findingIds(record), "clock_too_high");
    }
}

TEST(Tuning, WhatWasWrittenWronglyAtAHigherClockIsNotHeldAgainstTheLowerOne) {
    auto record = tunedThrough({{9000}, {9500, 1, false, 900}});
    record.apply({0, SensorReading{.memoryMegahertz = 9000}});
    record.apply({0, ErrorsFound{{.words = 5}}});
    record.apply({0, SensorReading{.memoryMegahertz = 9000}});
    EXPECT_EQ(assess(record).action, Action::StayHere);
}

TEST(Tuning, WithoutASensorASlowerStepIsNotConfirmed) {
    auto record = tunedThrough({{10500}, {11000, 0.9}});
    record.tuning.latest = {};
    for (auto& step : record.tuning.steps)
        step.memoryMegahertz = step.lowestCoreMegahertz = std::nullopt;
    EXPECT_FALSE(assess(record).tuning.atCleanClock);
    record.tuning.steps.push_back(assess(record).tuning.steps.front().step);
    EXPECT_TRUE(assess(record).tuning.atCleanClock);
}

TEST(Tuning, WhoeverHasGoneBackIsToldNeitherToDoSoNorToGoHigher) {
    EXPECT_TRUE(contains(verdictText(tunedThrough({{10500}, {11000, 1, false, 9}})).action, "Go back"));
    for (const auto& tooHigh : {Setting{11000, 1, false, 9}, Setting{11000, 0.9}}) {
        const auto action = verdictText(tunedThrough({{10000}, {10500}, tooHigh, {10400}})).action;
        EXPECT_FALSE(contains(action, "Go back") || contains(action, "Raise")) << action;
    }
}

TEST(Tuning, NoMarginIsAdvisedBelowTheFirstStep) {
    const auto record = tunedThrough({{10500}, {11000, 0.9}});
    EXPECT_FALSE(contains(marginText(assess(record).tuning), "margin"));
}

TEST(Tuning, ALaterTestConfirmsOnlyTheClockThatItPassedAt) {
    auto record = tunedThrough({{10500}, {11000}, {11500, 0.9}});
    record.apply({0, RunEnded{Ending::Stopped}});
    const auto after = [&](LaterTest later) {
        record.later = later;
        return std::pair(verdictText(record).answer, verdictText(record).tone);
    };
    using Answer = std::pair<std::string, Tone>;
    EXPECT_EQ(after({false, 10900}), Answer("Confirmed. Use +400 MHz", Tone::Good));
    EXPECT_EQ(after({false, 10500}), Answer("Use +400 MHz", Tone::Partial));
    EXPECT_EQ(after({true, 10900}), Answer("Do not use these clocks: a later test failed", Tone::Bad));
    EXPECT_TRUE(stepChart(record).marks.empty());
}

TEST(Tuning, NoDrawnRunAdvisesOrConfirmsAClockThatErredOrCrashed) {
    constexpr std::array endings{Ending::Stopped, Ending::DeviceFailed, Ending::Hung, Ending::Interrupted};
    std::mt19937 random(1);
    int advised = 0;
    for (int draw = 0; draw < 300; ++draw) {
        SCOPED_TRACE(draw);
        std::vector<Setting> settings{{9000}};
        while (settings.size() < 3 || random() % 4 != 0)
            settings.push_back({9000 + 250 * static_cast<double>(random() % 8), random() % 6 == 0 ? 0.95 : 1,
                                random() % 6 == 0, random() % 6 == 0 ? 3U : 0U});
        auto record = tunedThrough(settings);
        const auto ending = endings.at(random() % endings.size());
        record.apply({0, RunEnded{ending}});
        // A run that is only cut short, at the clock that it began with, may have been killed.
        const bool crashed =
            ending != Ending::Stopped && (ending != Ending::Interrupted || settings.back().megahertz > 9000);
        double lowestBad = crashed ? settings.back().megahertz : 1e9;
        // The errors come before the sensor has seen the change, so they count against the higher of the two clocks.
        for (std::size_t i = 1; i < settings.size(); ++i)
            if (settings[i].errors > 0)
                lowestBad = std::min(lowestBad, std::max(settings[i].megahertz, settings[i - 1].megahertz));
        const auto clock = assess(record).tuning.clockWithMargin;
        advised += clock ? 1 : 0;
        EXPECT_LT(clock.value_or(0), lowestBad);
        EXPECT_TRUE(!assess(record).tuning.atCleanClock || settings.back().megahertz < lowestBad);
    }
    EXPECT_GT(advised, 150);
}

} // namespace vrs
