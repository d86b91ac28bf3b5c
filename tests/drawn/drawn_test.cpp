#include "base/text.h"
#include "helpers.h"
#include "report/reports.h"
#include "score.h"
#include "simulator/simulator.h"

namespace vrs {
namespace {

using enum DrawnFault::Where;
using enum DrawnFault::How;

constexpr std::uint64_t drawnBytes = 2 * MiB;

Draw cardWith(DrawnFault fault, Mishap mishap = {}) {
    auto draw = healthyDraw("quick", drawnBytes);
    draw.faults = {fault};
    draw.mishap = std::move(mishap);
    return draw;
}

RunRecord lawfulRun(const Draw& draw) {
    const auto run = runDraw(draw, testDevice());
    EXPECT_EQ(run.mishapHappened, draw.mishap.kind != Mishap::None) << describe(draw);
    EXPECT_EQ(lawsBrokenBy(draw, run), std::vector<std::string>()) << describe(draw) << '\n' << summaryText(run.record);
    return run.record;
}

std::string findingsBesideChannels(RunRecord record) {
    record.followUp.placesByChannel.clear();
    return findingIds(record);
}

void expectAnswer(const Draw& draw, const char* findings, Advice advice) {
    const auto record = lawfulRun(draw);
    EXPECT_EQ(findingsBesideChannels(record), findings) << describe(draw);
    EXPECT_EQ(assess(record).advice, advice) << describe(draw);
}

} // namespace

class DrawnBatch : public testing::TestWithParam<std::uint64_t> {};

TEST_P(DrawnBatch, KeepsTheLawsAndMissesOneAtMost) {
    constexpr std::uint64_t draws = 6;
    std::vector<std::string> misses;
    for (auto seed = GetParam() * draws; seed < (GetParam() + 1) * draws; ++seed) {
        const auto draw = drawFrom(seed, drawnBytes);
        const auto score = scoreOf(draw, testDevice());
        EXPECT_EQ(score.brokenLaws, std::vector<std::string>()) << describe(draw);
        if (score.outcome == Score::Wrong)
            misses.push_back(describe(draw) + ' ' + score.miss);
    }
    EXPECT_LE(misses.size(), 1) << joined(misses, "\n");
}

INSTANTIATE_TEST_SUITE_P(Drawn, DrawnBatch, testing::Range<std::uint64_t>(0, 3));

TEST(Drawn, TheScoreNoticesAWrongAnswer) {
    auto draw = cardWith({.where = Line, .how = Flips, .odds = 1e-3});
    draw.card.clocks = Conditions::Stock;
    auto run = runDraw(draw, testDevice());
    EXPECT_EQ(assess(run.record).advice, Advice::Replace);
    EXPECT_EQ(missOf(draw, run), "");
    draw.faults[0].cause = DrawnFault::Overclock;
    EXPECT_TRUE(lawsBrokenBy(draw, run).at(0).starts_with("3"));
    draw.faults[0].seed = 1;
    EXPECT_EQ(missOf(draw, run), "weak_bit names the wrong bits");
    draw.faults[0].where = Channel;
    EXPECT_EQ(missOf(draw, run), "weak_bit is the wrong finding");
    run.sightings = {{}};
    EXPECT_TRUE(lawsBrokenBy(draw, run).at(0).starts_with("2"));

    auto clean = runDraw(healthyDraw("check", drawnBytes), testDevice());
    EXPECT_EQ(assess(clean.record).tone, Tone::Good);
    clean.sightings = {{.strikes = 1, .seen = 1}};
    EXPECT_TRUE(lawsBrokenBy(draw, clean).at(0).starts_with("1"));
    clean.sightings = {{}};
    EXPECT_EQ(lawsBrokenBy(cardWith({.where = Cell}), clean), std::vector<std::string>{"5: a stuck fault passed"});
}

TEST(Drawn, TheScoreFallsWhenATestIsTakenOut) {
    auto draw = cardWith({.where = Cache, .how = Flips, .odds = 1e-4});
    draw.card.clocks = Conditions::Stock;
    EXPECT_EQ(scoreOf(draw, testDevice()).outcome, Score::Right);
    EXPECT_EQ(scoreOf(draw, testDevice(), "cache").outcome, Score::Passed);
}

TEST(Drawn, AnOwnerWhoFollowsTheAdviceReachesTheCause) {
    for (const auto& [cause, last] :
         {std::pair(DrawnFault::Overclock, Action::KeepTheCure), {DrawnFault::Defect, Action::ReturnIfAtStock}}) {
        const auto score =
            scoreOf(cardWith({.where = Channel, .how = Flips, .odds = 1e-4, .cause = cause}), testDevice());
        EXPECT_EQ(score.outcome, Score::Right) << score.miss;
        EXPECT_EQ(score.runs.size(), cause == DrawnFault::Defect ? 3 : 2);
        EXPECT_EQ(assess(score.runs.back().record).action, last);
    }
}

TEST(Drawn, AByteLaneOverAFaintBackgroundHasNoFixedCells) {
    for (const auto how : {Stuck, Flips})
        for (const double background : {1e-7, 1e-5}) {
            auto draw = cardWith({.where = Inversion, .how = how, .odds = 0.01, .inWriting = true});
            draw.faults.push_back({.where = AllChannels, .how = Flips, .odds = background, .seed = 1});
            EXPECT_EQ(assess(lawfulRun(draw)).findings.at(0).code, Finding::ByteLane) << describe(draw);
        }
}

TEST(Drawn, RandomFlipsAreMarginalThoughTheyReachTheCacheAndTheLink) {
    expectAnswer(cardWith({.where = AllChannels, .how = Flips, .odds = 3e-5, .inWriting = true}), "marginal",
                 Advice::LowerClock);
    expectAnswer(cardWith({.where = AllChannels, .how = Flips, .odds = 1.0 / 500}), "marginal", Advice::LowerClock);
    expectAnswer(cardWith({.where = AllChannels, .how = Flips, .odds = 1e-5}, {Mishap::LostDevice, "hashed", 10}),
                 "marginal", Advice::LowerClock);
}

TEST(Drawn, ACardThatSpoilsItsTallyGetsTheAnswerOfOneThatSparesIt) {
    for (const DrawnFault fault : {DrawnFault{.where = Line},
                                   {.where = Channel},
                                   {.where = AddressBit},
                                   {.where = AllChannels, .how = Flips, .odds = 1e-4}}) {
        auto draw = cardWith(fault);
        draw.plan.tests = {"hashed", "link", "own-address"};
        draw.card.channels = 12;
        draw.card.tally = TallyReach::None;
        const auto spared = lawfulRun(draw);
        for (const auto reach : {TallyReach::AllButReceipts, TallyReach::All}) {
            draw.card.tally = reach;
            const auto struck = lawfulRun(draw);
            SCOPED_TRACE(describe(draw));
            EXPECT_TRUE(struck.has(Notice::CountersSpoilt));
            EXPECT_EQ(struck.end.ending, Ending::Completed);
            EXPECT_EQ(findingIds(struck), findingIds(spared));
            EXPECT_EQ(assess(struck).advice, assess(spared).advice);
            EXPECT_EQ(assess(struck).parts, assess(spared).parts);
            if (fault.how == Stuck) {
                EXPECT_EQ(struck.rows.back().errorWords, spared.rows.back().errorWords);
            }
        }
    }
}

TEST(Drawn, CopiesOfTheTallyThatLoseTheirCountsAreOutvoted) {
    auto draw = cardWith({.where = AddressBit});
    draw.card = {.channels = 3, .stripeBytes = 4096, .tally = TallyReach::AllButReceipts};
    draw.plan.tests = {"hashed"};
    expectAnswer(draw, "addressing", Advice::Replace);
}

TEST(Drawn, ADeadChannelIsNeverOneEventHoweverTheRunEnds) {
    for (const auto kind : {Mishap::Stop, Mishap::LostDevice, Mishap::Crash})
        EXPECT_EQ(findingsBesideChannels(lawfulRun(cardWith({.where = Channel}, {kind, followUpId, 1}))),
                  "dead_channel");
}

TEST(Drawn, AStuckLineHasComeBackThoughItFailsOnlyHalfTheRounds) {
    for (const unsigned channels : {4U, 32U}) {
        auto draw = cardWith({.where = Line});
        draw.card.channels = channels;
        expectAnswer(draw, "weak_bit", Advice::Replace);
    }
}

TEST(Drawn, WeakCellsThatFailNowAndThenDoNotFade) {
    expectAnswer(cardWith({.where = Area, .how = Flips, .odds = 0.05, .inWriting = true}), "fixed_cells",
                 Advice::Replace);
}

TEST(Drawn, ErrorsAtStepsOfLoadAreToldFromErrorsUnderLoad) {
    expectAnswer(cardWith({.where = AllChannels, .how = Flips, .odds = 0.003, .when = DrawnFault::AtSteps}),
                 "marginal+load_steps", Advice::LowerClock);
    expectAnswer(cardWith({.where = AllChannels, .how = Flips, .odds = 1e-5, .when = DrawnFault::UnderLoad}),
                 "marginal", Advice::LowerClock);
}

TEST(Drawn, TheInversionLineOfA16BitChannelIsOneFinding) {
    auto draw = cardWith({.where = Inversion});
    draw.card.dataLines = 16;
    expectAnswer(draw, "byte_lane", Advice::Replace);
}

TEST(Drawn, ACoreThatFailsOnlyWhenWarmIsCooledBeforeItIsReturned) {
    auto draw = cardWith({.where = LocalMemory, .how = Flips, .odds = 0.002, .when = DrawnFault::AfterWarmUp});
    draw.card.clocks = Conditions::Stock;
    draw.plan.iterations = 2;
    expectAnswer(draw, "local_memory+warm_up", Advice::CheckCooling);
}

TEST(Drawn, BridgedLinesAreNoDeadChip) {
    for (const unsigned lines : {16U, 32U}) {
        auto draw = cardWith({.where = Bridge});
        draw.card.dataLines = lines;
        expectAnswer(draw, "data_line", Advice::Replace);
    }
}

TEST(Drawn, AResetOrASleepInAnyKindOfStepAccusesNobody) {
    for (const auto* stage : {selfCheckId, "link", "cache", "address-lines", "heat"})
        for (const auto kind : {Mishap::Reset, Mishap::Sleep}) {
            auto draw = healthyDraw("standard", drawnBytes);
            draw.plan.tests = {"hashed", "link", "address-lines", "cache", "heat"};
            draw.mishap = {kind, stage, stage == std::string("address-lines") ? 50U : 3U};
            EXPECT_EQ(assess(lawfulRun(draw)).verdict, kind == Mishap::Sleep ? Verdict::Pass : Verdict::DeviceFailed)
                << describe(draw);
        }
}

TEST(Drawn, TwoResetsInARowAccuseNobody) {
    for (const auto* stage : {selfCheckId, "own-address"})
        for (const unsigned againAfter : {1U, 2U, 5U, 9U, 14U}) {
            auto draw = healthyDraw("quick", drawnBytes);
            draw.plan.tests = {"own-address"};
            draw.card.tally = TallyReach::None;
            draw.mishap = {Mishap::Reset, stage, 4, againAfter};
            EXPECT_EQ(assess(lawfulRun(draw)).verdict, Verdict::DeviceFailed) << describe(draw);
        }
}

TEST(Drawn, WhatTheLinkTestHasSeenCountsWhenTimeRunsOutInIt) {
    auto draw = cardWith({.where = Link, .how = Flips, .odds = 0.01, .when = DrawnFault::AfterWarmUp},
                         {Mishap::TimeUp, "link", 3});
    draw.plan.tests = {"link"};
    draw.plan.iterations = 2;
    draw.plan.durationSeconds = 60;
    expectAnswer(draw, "link+warm_up", Advice::Reseat);
}

TEST(Drawn, QuickFindsACellThatFailsOnlyInAWordOfAllOnesOrAllZeros) {
    for (const std::uint32_t word : {0U, ~0U}) {
        auto request = smallRequest("quick", 1);
        auto field = fieldEverywhere(kernel::SiteReading, 0);
        field.end = (field.begin = 77'777) + 1;
        field.dataMask = ~0U;
        field.dataValue = word;
        field.flipMask = 1U << 20;
        const auto simulator = std::make_shared<Simulator>(*request.clock);
        simulator->place({.state = {.fields = {field}}});
        request.hook = simulator;
        EXPECT_EQ(findingIds(recordOf(request)), "fixed_cells");
    }
}

// The self-check reads its planted errors six times over. They lie in one of four places, and each gets such a cell.
TEST(Drawn, ACellThatAReadFlipsIsFoundThoughItUpsetsTheSelfCheck) {
    for (const std::uint32_t level : {0U, ~0U})
        for (const std::uint64_t word : {100, 65'636, 131'172, 196'708}) {
            auto request = smallRequest("quick", 1);
            request.plan.tests = {"repeated-reads"};
            const auto simulator = std::make_shared<Simulator>(*request.clock);
            simulator->place({.state = {.cell = {word, word, kernel::CellDeceptiveRead, 1U << 9, 0, level}}});
            request.hook = simulator;
            const auto record = recordOf(request);
            EXPECT_EQ(record.end.ending, Ending::Completed);
            EXPECT_EQ(findingIds(record), "fixed_cells");
            EXPECT_EQ(record.samples.at(0).offset, word * wordBytes);
        }
}

} // namespace vrs
