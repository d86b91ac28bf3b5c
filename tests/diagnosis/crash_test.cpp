#include "report/reports.h"
#include "watched_card.h"
#include "wording/verdict_text.h"

#include <nlohmann/json.hpp>

namespace vrs {
namespace {

const Notice leftBus{Notice::Xid, {{"xid", 79}}};

WatchedCard underLoad(const char* test, Ending ending = Ending::Interrupted) {
    return {.preset = "crashes", .crashesIn = test, .ending = ending};
}

} // namespace

TEST(Crashes, TheResultNamesTheLoadTheLastReadingsAndWhatWasProved) {
    const auto record = WatchedCard{.crashesIn = heatId}.run();
    const auto assessment = assess(record);
    EXPECT_EQ(assessment.exitCode(false), 4);
    EXPECT_EQ(assessment.stateOf(Part::Memory), PartState::Sound);
    EXPECT_EQ(assessment.action, Action::FindCrashCause);
    EXPECT_TRUE(
        contains(verdictText(record).reason, "core and memory together. The last readings: 300 W, core at 66 °C"));
    const auto early = assess(WatchedCard{.crashesIn = "march"}.run());
    EXPECT_EQ(early.stateOf(Part::Memory), PartState::PartlyTested);
    EXPECT_EQ(early.stateOf(Part::Core), PartState::NotTested);
}

TEST(Crashes, EachLoadIsNamedAndOnlyTheHeavyOnesPointAtPower) {
    const auto tests = planFor("crashes").tests;
    ASSERT_EQ(tests.size(), loadIds.size());
    for (std::size_t load = 0; load < tests.size(); ++load) {
        const auto json = nlohmann::json::parse(jsonReport({underLoad(tests[load].c_str()).run()}))["runs"][0];
        EXPECT_EQ(json["failed_under"], loadIds.at(load));
        EXPECT_EQ(json["exit_code"], 4);
        EXPECT_EQ(json["advice"], load >= 2 ? "check_power" : "fix_computer");
        for (std::size_t other = 0; other < tests.size(); ++other)
            EXPECT_EQ(json["loads"][other]["state"], other < load    ? "survived"
                                                     : other == load ? "failed"
                                                                     : "not_tried");
        EXPECT_EQ(json["loads"][0]["watts"], 300);
    }
}

TEST(Crashes, ACardThatSurvivesDoesNotClearItsPowerSupply) {
    const auto record = WatchedCard{.preset = "crashes"}.run();
    EXPECT_EQ(assess(record).tone, Tone::Good);
    EXPECT_TRUE(nlohmann::json::parse(jsonReport({record}))["runs"][0]["failed_under"].is_null());
    EXPECT_TRUE(contains(verdictText(record).action, "another power supply"));
}

TEST(Crashes, TheAdviceFollowsTheEvidence) {
    auto card = underLoad(heatId, Ending::DeviceFailed);
    EXPECT_EQ(assess(card.run()).action, Action::UpdateDriver);
    card.events = {leftBus};
    EXPECT_EQ(assess(card.run()).advice, Advice::CheckPower);
    card.usual.coreCelsius = 91;
    EXPECT_EQ(assess(card.run()).advice, Advice::CheckCooling);
    EXPECT_EQ(assess(card.run()).cooling, Cooling::TooHot);
    card.usual.coreOverclockMegahertz = 200;
    EXPECT_EQ(assess(card.run()).advice, Advice::LowerClock);
    EXPECT_EQ(assess(WatchedCard{.crashesIn = "hashed", .events = {leftBus}}.run()).advice, Advice::CheckPower);
}

TEST(Crashes, TheDriverIsNotBlamedForMemoryThatTheHostCouldNotReadBack) {
    const auto adviceAfter = [](int wrongWords) {
        return assess(
                   failedRun({}, {Ending::DeviceFailed, {Cause::WorkMissing, {{"words", 900}, {"count", wrongWords}}}}))
            .advice;
    };
    EXPECT_EQ(adviceAfter(0), Advice::FixComputer);
    EXPECT_EQ(adviceAfter(300), Advice::LowerClock);
}

TEST(Crashes, ACardAtStockIsNotToldToResetAnOverclock) {
    WatchedCard card{.crashesIn = "hashed"};
    card.usual.memoryOverclockMegahertz = card.usual.coreOverclockMegahertz = 0;
    EXPECT_FALSE(contains(verdictText(card.run()).action, "overclock"));
}

TEST(Crashes, AnOrdinaryRunThatIsCutShortAccusesNothingUntilItHappensAgain) {
    const auto killed = WatchedCard{.crashesIn = heatId, .ending = Ending::Interrupted}.run();
    EXPECT_EQ(assess(killed).advice, Advice::TestMore);
    EXPECT_EQ(assess(asRetestOf(WatchedCard().run(), killed)).action, Action::NothingToFix);
    EXPECT_EQ(assess(asRetestOf(killed, killed)).advice, Advice::CheckPower);
}

TEST(Crashes, ASecondUnderTheSameLoadIsAFindingAndTheAdviceMovesOn) {
    auto record = underLoad(loadPulsesId).run();
    EXPECT_EQ(findingIds(record), "");
    EXPECT_EQ(findingIds(asRetestOf(underLoad("link").run(), record)), "");
    for (const auto next : {Action::TryAnotherSupply, Action::ReturnCard}) {
        record = asRetestOf(underLoad(loadPulsesId).run(), record);
        EXPECT_EQ(findingIds(record), "repeated_crash");
        EXPECT_EQ(assess(record).action, next);
        EXPECT_EQ(assess(record).exitCode(false), 4);
        EXPECT_FALSE(summaryText(record).empty());
    }
}

TEST(Crashes, ARetestWithoutTheLoadProvesNothing) {
    const auto crashed = WatchedCard{.crashesIn = heatId, .events = {leftBus}}.run();
    auto lighter = WatchedCard().run();
    EXPECT_TRUE(assess(asRetestOf(lighter, crashed)).retestIs(Retest::Cured));
    std::erase_if(lighter.rows, [](const TestRow& row) { return row.test == heatId; });
    EXPECT_TRUE(assess(asRetestOf(lighter, crashed)).retestIs(Retest::Unproven));
}

} // namespace vrs
