#include "journal/journal.h"
#include "journal/journal_codec.h"
#include "made_up_card.h"
#include "report/reports.h"
#include "wording/advice_text.h"

#include <nlohmann/json.hpp>

#include <sstream>

namespace vrs {
namespace {

/// As on Windows: a clock and a top clock of 9501 MHz, but no offset.
Card cardAt(double megahertz, double celsius = 70) {
    Card card;
    card.record.card.maxMemoryMegahertz = 9501;
    for (auto& point : card.record.timeline)
        point.sensors = {.coreCelsius = celsius, .memoryMegahertz = megahertz};
    return card;
}

/// Each run is a retest of the one before. Gives the last one's outcome and action.
std::string conclusionOf(const std::vector<Card>& runs) {
    auto record = runs.front().record;
    for (const auto& next : std::span(runs).subspan(1))
        record = asRetestOf(next.record, record);
    const auto json = nlohmann::json::parse(jsonReport({record}))["runs"][0];
    EXPECT_EQ(json["retest"]["advice"], json["advice"]);
    return json["retest"]["outcome"].get<std::string>() + ' ' + json["action"].get<std::string>();
}

} // namespace

TEST(Retest, ErrorsAtTheTopClockAfterItWasLoweredAreTheCards) {
    const auto failingAt = [](double megahertz) { return cardAt(megahertz).withWrongWords(40); };
    EXPECT_EQ(conclusionOf({failingAt(10451), failingAt(9251)}), "still_failing return_card");
    EXPECT_EQ(conclusionOf({failingAt(10451), failingAt(9951)}), "still_failing reset_and_cool");
    EXPECT_EQ(conclusionOf({failingAt(10451), failingAt(9951), failingAt(9501)}), "still_failing return_card");
    const auto unchanged = asRetestOf(failingAt(9251).record, failingAt(9251).record);
    EXPECT_EQ(assess(unchanged).action, Action::CheckCooling);
    EXPECT_TRUE(contains(verdictText(unchanged).reason, "No change shows"));
}

TEST(Retest, ACureIsNamedAndReadsTheSameFromItsOwnJournal) {
    const auto record = asRetestOf(cardAt(9251).record, cardAt(10451).withWrongWords(40).record);
    std::istringstream journal(encodeSnapshots({record}));
    const auto text = verdictText(readJournal(journal, {}, false).at(0));
    EXPECT_EQ(text.answer, "The overclock was the cause");
    EXPECT_EQ(text.action, "Keep the memory clock at 9251 MHz.");
    EXPECT_EQ(text.tone, Tone::Good);
}

TEST(Retest, AWeakerTestProvesNoCureAndLeavesTheQuestionOpen) {
    const auto ecc = cardAt(9501).with(SensorReading{.eccUncorrected = 0}).with(SensorReading{.eccUncorrected = 3});
    auto withoutMemoryTest = cardAt(9501);
    std::erase_if(withoutMemoryTest.record.rows, [](const TestRow& row) { return row.test != "arithmetic"; });
    auto shorter = cardAt(9501);
    shorter.record.work = {GiB, GiB, 1};
    auto smaller = cardAt(9501);
    smaller.record.coverage.bytesTested = 13 * GiB;
    for (const auto& weak : {withoutMemoryTest, shorter, smaller, cardAt(9501, 50)}) {
        EXPECT_EQ(conclusionOf({ecc, weak}), "unproven repeat_in_full");
        EXPECT_NE(assess(asRetestOf(weak.record, ecc.record)).tone, Tone::Good);
        EXPECT_EQ(conclusionOf({ecc, weak, cardAt(9501)}), "cured keep_the_cure");
    }
    EXPECT_EQ(conclusionOf({ecc, cardAt(9501).with(Notice{Notice::RemapPending})}), "unproven heed_warning");
    EXPECT_EQ(conclusionOf({ecc, cardAt(9501).with(RunEnded{Ending::Stopped})}), "unproven finish_a_test");
}

TEST(Retest, AnOverclockThatErredIsNotKeptForOneCleanRun) {
    const auto failed = cardAt(10451).withWrongWords(40);
    EXPECT_EQ(conclusionOf({failed, cardAt(10451)}), "unproven reset_overclock");
    EXPECT_EQ(conclusionOf({failed, cardAt(10751)}), "unproven reset_overclock");
    EXPECT_EQ(conclusionOf({failed, cardAt(10451), cardAt(10401)}), "cured keep_the_cure");
    // The link's errors were never put down to the clock.
    EXPECT_EQ(conclusionOf({cardAt(10451).withErrorsIn("link", 900, 900), cardAt(10451)}), "cured keep_the_cure");
}

TEST(Retest, ASecondSingleErrorIsNotSaidToBeTheOnlyOne) {
    const auto once = Card().withWrongWords(1).record;
    EXPECT_TRUE(contains(htmlReport({once}), "It happened only once"));
    EXPECT_FALSE(contains(htmlReport({asRetestOf(once, once)}), "It happened only once"));
}

TEST(Retest, TheSameTestIsNotShorterForALongSelfCheckBeforeIt) {
    const auto sound = cardAt(9501);
    const auto work = sound.record.work;
    const auto failing = cardAt(9501).withWrongWords(40).with(TestStarted{selfCheckId, 1}).with(WorkDone{.work = work});
    EXPECT_EQ(conclusionOf({failing, sound}), "cured keep_the_cure");
}

TEST(Retest, AnIntegratedGpuHasNoCardToReturn) {
    auto record = Card().withWrongWords(40).record;
    record.start.device.kind = DeviceKind::IntegratedGpu;
    auto assessment = assess(record);
    for (const auto action :
         {Action::ReturnCard, Action::ResetAnyOverclock, Action::ResetAndCool, Action::ServiceCooler,
          Action::ReturnIfAtStock, Action::CheckPower, Action::TryAnotherSupply, Action::RepeatInFull}) {
        assessment.action = action;
        EXPECT_FALSE(contains(actionText(assessment, record), "card")) << kindOf(action).id;
    }
}

TEST(Retest, TheNextStepIsNeverTheOneJustTried) {
    const auto link = Card().withErrorsIn("link", 900, 900);
    EXPECT_EQ(conclusionOf({link, link}), "still_failing try_another_slot");
    EXPECT_EQ(conclusionOf({link, link, link}), "still_failing return_card");
    const auto hot = Card().withWrongWords(40).with(overclockedBy(0, 88));
    EXPECT_EQ(conclusionOf({hot, hot}), "still_failing service_cooler");
    for (const auto& record : {hot.record, asRetestOf(hot.record, hot.record)})
        EXPECT_EQ(assess(record).cooling, Cooling::TooHot);
    const auto once = Card().withWrongWords(1).with(overclockedBy(0));
    EXPECT_EQ(conclusionOf({once, once}), "still_failing return_card");
    EXPECT_EQ(conclusionOf({cardAt(9501, 88).withWrongWords(40), cardAt(9501, 60)}), "cured keep_the_cure");
}

TEST(Retest, ANewFailureIsWorseAndAnotherCardIsNoRetest) {
    EXPECT_EQ(conclusionOf({Card(), Card()}), "still_clean nothing_to_fix");
    EXPECT_EQ(conclusionOf({Card(), Card().withWrongWords(40)}), "worse reset_any_overclock");
    EXPECT_EQ(conclusionOf({Card().withWrongWords(40), Card().withErrorsIn("link", 900, 900)}), "worse reseat");
    EXPECT_EQ(conclusionOf({Card().withErrorsIn("link", 900, 900), Card().withWrongWords(1).with(overclockedBy(0))}),
              "worse test_longer");
    auto other = Card().record;
    other.start.device.name = "Another";
    EXPECT_FALSE(assess(asRetestOf(other, Card().withWrongWords(40).record)).retest);
}

} // namespace vrs
