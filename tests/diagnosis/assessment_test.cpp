#include "made_up_card.h"
#include "report/reports.h"

namespace vrs {

TEST(Assessment, OneErrorOfTheCacheDoesNotEraseAWeakBit) {
    const auto card = Card().withWrongWords(89, 21).withErrorsIn("cache", 1, 1);
    EXPECT_EQ(card.findings(), "weak_bit");
    EXPECT_EQ(card.stateOf(Part::Memory), PartState::Faulty);
    EXPECT_EQ(card.stateOf(Part::Cache), PartState::Suspect);
    EXPECT_TRUE(contains(summaryText(card.record), "Also seen, in Cache: 1 error"));
}

TEST(Assessment, AnotherPartIsBlamedOnlyForFarMoreErrorsAndEventsThanTheMemoryExplains) {
    for (const auto* test : {"cache", "link"}) {
        const auto leadWith = [&](std::uint64_t count, std::uint64_t events) {
            return assess(Card().withWrongWords(89, 21).withErrorsIn(test, count, events).record).findings.at(0).id();
        };
        EXPECT_STREQ(leadWith(800, 800), "weak_bit");
        EXPECT_STREQ(leadWith(2000, 2), "weak_bit");
        EXPECT_STREQ(leadWith(2000, 2000), test);
    }
    const auto card = Card().withWrongWords(89, 21).withErrorsIn("cache", 2000, 2000);
    EXPECT_EQ(card.stateOf(Part::Memory), PartState::Suspect);
    EXPECT_TRUE(contains(summaryText(card.record), "89 separate errors in bit 21"));
}

TEST(Assessment, TooFewErrorsOfTheCacheMayBeTheMemorys) {
    const auto card = Card().withErrorsIn("cache", 2, 2);
    EXPECT_EQ(verdictText(card.record).answer, "The GPU's memory or its cache makes errors");
    EXPECT_EQ(std::pair(card.stateOf(Part::Memory), card.stateOf(Part::Cache)),
              std::pair(PartState::Suspect, PartState::Suspect));
}

TEST(Assessment, OneEventMakesAnyPartASuspectAndTwoAreNeverChance) {
    for (const auto& [card, part] : {std::pair(Card().withWrongWords(1), Part::Memory),
                                     {Card().withErrorsIn("link", 1, 1), Part::Link},
                                     {Card().withErrorsIn("cache", 5000, 1), Part::Cache},
                                     {Card().withErrorsIn("arithmetic", 1, 1), Part::Core}}) {
        EXPECT_EQ(card.findings(), "single_event");
        EXPECT_EQ(card.advice(), Advice::TestMore);
        EXPECT_EQ(card.stateOf(part), PartState::Suspect);
        const auto twice = Card(card).withErrorsIn("local-memory", 1, 1);
        EXPECT_EQ(twice.findings(), "unclear");
        EXPECT_FALSE(contains(summaryText(twice.record), "chance"));
    }
}

TEST(Assessment, OneErrorHidesNeitherHeatNorACrash) {
    EXPECT_EQ(Card().withWrongWords(1).with(RunEnded{Ending::TooHot}).advice(), Advice::CheckCooling);
    const auto crashed = verdictText(Card().withWrongWords(1).with(RunEnded{Ending::DeviceFailed}).record);
    EXPECT_FALSE(contains(crashed.action, "chance"));
    EXPECT_TRUE(contains(crashed.reason, "driver failed"));
}

TEST(Assessment, OneBadByteThatNarrowWritesReadAgainIsOneEvent) {
    Card card;
    ErrorsFound found;
    for (const std::uint32_t word : {0xC9F74539U, 0xC9F7BA39U, 0xC908BA39U, 0x3608BA39U})
        found.totals.add(
            found.samples.emplace_back(ErrorSample{51324, word, word ^ 4, word ^ 4, {}, "narrow-writes", 1}),
            card.record.coverage.regionBytes);
    EXPECT_EQ(card.with(TestStarted{"narrow-writes", 1}).with(found).findings(), "single_event");
    EXPECT_EQ(card.with(RunEnded{Ending::DeviceFailed}).findings(), "unclear") << "no follow-up tried it again";
}

TEST(Assessment, ABlockThatWasOnlyPartlySampledIsOneEventOnlyIfTheRunGotThrough) {
    Card card;
    ErrorsFound found;
    for (std::uint64_t word = 0; word < 1536; ++word) {
        const ErrorSample sample{word % 512 * wordBytes, 0, 0xFFFF, 0xFFFF, {}, "hashed", 1};
        found.totals.add(sample, card.record.coverage.regionBytes);
        if (word < 16)
            found.samples.push_back(sample);
    }
    EXPECT_EQ(card.with(TestStarted{"hashed", 1}).with(found).findings(), "single_event");
    EXPECT_EQ(card.with(RunEnded{Ending::DeviceFailed}).findings(), "unclear");
}

TEST(Assessment, AFewStraysAreNoSecondFault) {
    EXPECT_EQ(Card().withWrongWords(20, 3).withWrongWords(3).findings(), "weak_bit");
    EXPECT_EQ(Card().withWrongWords(900, 3).withWrongWords(64).findings(), "weak_bit");
    EXPECT_EQ(Card().withWrongWords(200, 3).withWrongWords(64).findings(), "weak_bit+marginal");
}

TEST(Assessment, TheCardsOwnVerdictLeads) {
    const auto card = Card()
                          .withWrongWords(1)
                          .with(SensorReading{.eccUncorrected = 0})
                          .with(SensorReading{.eccUncorrected = 3, .remappingFailed = true});
    EXPECT_EQ(card.findings(), "ecc_uncorrected+remapping_failed");
    EXPECT_EQ(card.advice(), Advice::Replace);
    EXPECT_TRUE(contains(summaryText(card.record), "5 errors: 1 in the memory"));
}

TEST(Assessment, ErrorsThatKeepComingGoByTheClockAndTheHeat) {
    const auto adviceWith = [](const SensorReading& reading) {
        return Card().withWrongWords(40).with(reading).advice();
    };
    EXPECT_EQ(adviceWith({}), Advice::LowerClock);
    EXPECT_EQ(adviceWith({.memoryOverclockMegahertz = 0}), Advice::LowerClock);
    EXPECT_EQ(adviceWith(overclockedBy(500)), Advice::LowerClock);
    EXPECT_EQ(adviceWith(overclockedBy(0, 82)), Advice::Replace);
    EXPECT_EQ(adviceWith(overclockedBy(0, 83)), Advice::CheckCooling);
    EXPECT_EQ(Card().withWrongWords(40).with(overclockedBy(500)).with(overclockedBy(0)).advice(), Advice::LowerClock);
}

TEST(Assessment, AClockWellOverTheCardsTopClockIsAnOverclock) {
    auto card = Card().withWrongWords(40);
    card.record.card.maxMemoryMegahertz = 2380;
    EXPECT_EQ(assess(card.record).action, Action::ResetAnyOverclock);
    card.record.card.maxMemoryMegahertz = 2050;
    EXPECT_EQ(assess(card.record).action, Action::LowerMemoryClock);
    EXPECT_TRUE(contains(verdictText(card.record).reason, "overclocked by 350 MHz"));
}

TEST(Assessment, AKnownOverclockComesBeforeAFaultThatCameBackAndBeforeEcc) {
    const auto ecc = Card().with(SensorReading{.eccUncorrected = 0}).with(SensorReading{.eccUncorrected = 3});
    for (auto card : {ecc, Card().withPlace({.failures = 8})}) {
        EXPECT_EQ(card.advice(), Advice::Replace);
        EXPECT_EQ(card.with(overclockedBy(1500)).advice(), Advice::LowerClock);
    }
}

TEST(Assessment, OnlyItsOwnSensorShowsThatFadingMemoryIsCool) {
    auto card = Card().withPlace({.failedAfterWait = true});
    EXPECT_EQ(card.findings(), "fading");
    EXPECT_EQ(card.advice(), Advice::Replace);
    for (auto& point : card.record.timeline)
        point.sensors.memoryCelsius.reset();
    EXPECT_EQ(card.advice(), Advice::CheckCooling);
}

TEST(Assessment, AClockThatTuneSawRiseCountsAsAnOverclock) {
    auto card = Card().withWrongWords(40);
    card.record.start.plan.tunedUpMegahertz = 1000;
    EXPECT_TRUE(contains(verdictText(card.record).action, "memory clock by 500 MHz"));
    EXPECT_EQ(card.with(overclockedBy(0)).advice(), Advice::Replace);
}

TEST(Assessment, TheClockToLowerIsThatOfThePartThatErrs) {
    auto card = Card().with(overclockedBy(900));
    EXPECT_TRUE(contains(verdictText(Card(card).withWrongWords(40).record).action, "memory clock by 450 MHz"));
    EXPECT_TRUE(contains(verdictText(card.withErrorsIn("arithmetic", 50, 50).record).action, "Reset the overclock"));
}

TEST(Assessment, NewMemoryIsRuledOutOnlyIfTheMemoryIsSound) {
    auto card = Card().with(overclockedBy(0)).withErrorsIn("arithmetic", 50, 50);
    EXPECT_TRUE(contains(summaryText(card.record), "New memory chips would not help"));
    auto small = card.record;
    small.start.plan.size = parseSize("1M");
    small.coverage.bytesTested = MiB;
    EXPECT_EQ(card.stateOf(Part::Memory), PartState::Sound);
    EXPECT_EQ(assess(small).stateOf(Part::Memory), PartState::PartlyTested);
    EXPECT_FALSE(contains(summaryText(small), "New memory"));
    EXPECT_FALSE(contains(summaryText(card.withWrongWords(1).record), "New memory"));
}

TEST(Assessment, APassNamesOnlyATestThatIsLongerThanItself) {
    auto record = Card().record;
    EXPECT_TRUE(contains(verdictText(record).action, "Thorough"));
    record.start.plan.preset = "thorough";
    EXPECT_EQ(verdictText(record).action, "There is nothing to fix.");
}

} // namespace vrs
