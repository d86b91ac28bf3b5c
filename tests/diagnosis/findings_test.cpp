#include "diagnosis/places.h"
#include "wording/finding_text.h"

#include "base/text.h"
#include "diagnosis/focus_choice.h"
#include "helpers.h"
#include "run/work_meter.h"

#include <random>

namespace vrs {
namespace {

RunRecord simulated(const char* fault, std::uint64_t mebibytes = 1, const char* test = "hashed") {
    auto request = smallRequest("quick", mebibytes);
    request.plan.tests = {test};
    request.plan.simulate = fault;
    return recordOf(request);
}

void addError(RunRecord& record, const ErrorSample& sample) {
    ErrorsFound found;
    found.samples.push_back(sample);
    found.totals.add(sample, record.coverage.regionBytes);
    record.apply({record.seconds, TestStarted{sample.test, sample.iteration}});
    record.apply({record.seconds, found});
}

// As many wrong words as one slip spoils. A few of them are sampled, in vectors that lie 4 KiB apart.
void addLogicErrors(RunRecord& record, std::uint64_t offset, std::uint64_t wordsOfEachVector,
                    const std::function<std::uint32_t()>& wrongBits, std::uint64_t iteration = 1) {
    ErrorsFound found;
    for (std::uint64_t vector = 0; vector < vectorsPerCalculation; ++vector)
        for (std::uint64_t word = 0; word < 4; ++word) {
            const auto expected = static_cast<std::uint32_t>(iteration);
            const ErrorSample sample{offset + vector * 4 * KiB + word * wordBytes,
                                     expected,
                                     expected ^ wrongBits(),
                                     0,
                                     {},
                                     "logic-1",
                                     iteration};
            found.totals.add(sample, record.coverage.regionBytes);
            if (vector < 8 && word < wordsOfEachVector)
                found.samples.push_back(sample);
        }
    record.apply({record.seconds, TestStarted{"logic-1", iteration}});
    record.apply({record.seconds, found});
    record.apply({record.seconds, WorkDone{.work = {.bytesChecked = record.coverage.bytesTested}, .finished = true}});
}

FindingText leadOf(const RunRecord& record) {
    const auto assessment = assess(record);
    return findingText(assessment.findings.at(0), assessment, record);
}

} // namespace

TEST(Findings, TheRealSizeOfAMirroredCardIsStated) {
    EXPECT_TRUE(contains(leadOf(simulated("mirrored-capacity", 6)).title, "the real size is 4 MiB"));
    EXPECT_TRUE(contains(leadOf(simulated("mirrored-capacity", 8)).title, "the real size is 4 MiB"));
}

TEST(Findings, TheStatedRangeHoldsEveryBadSquareOfTheMap) {
    const auto record = simulated("fixed-cells");
    const auto offsetOf = [&](std::uint64_t region) { return formatOffset(region * record.coverage.regionBytes); };
    EXPECT_TRUE(contains(leadOf(record).evidence, "At least "));
    EXPECT_TRUE(contains(leadOf(record).evidence, "from offset " + offsetOf(record.errors.regions.begin()->first) +
                                                      " to " + offsetOf(record.errors.regions.rbegin()->first + 1)));
}

TEST(Findings, BadSystemRamIsNotBlamedOnACard) {
    for (const auto* fault : {"stuck-bit", "dead-channel", "mirrored-capacity"}) {
        auto record = simulated(fault, 2);
        for (const auto kind : {DeviceKind::Cpu, DeviceKind::IntegratedGpu, DeviceKind::DiscreteGpu}) {
            record.start.device.kind = kind;
            const auto advice = verdictText(record).action;
            EXPECT_EQ(advice.find("card") != std::string::npos, kind == DeviceKind::DiscreteGpu) << advice;
        }
    }
}

TEST(Findings, TheFollowUpComesEarlySoStopLosesNothing) {
    auto request = smallRequest("quick", 1);
    request.plan.simulate = "stuck-bit";
    std::stop_source stop;
    auto record = recordOf(request, stop.get_token(), [&](const Event& event) {
        if (const auto* started = std::get_if<TestStarted>(&event.data); started != nullptr && started->test == "march")
            stop.request_stop();
    });
    record.start.device.kind = DeviceKind::DiscreteGpu;
    EXPECT_GT(record.followUp.rounds, 0U);
    EXPECT_EQ(findingIds(record), "fixed_cells");
    EXPECT_EQ(assess(record).advice, Advice::Replace);
}

TEST(Findings, ALongTestIsCutShortForTheFirstFollowUpAndThenRunWhole) {
    double longestIdle = 0;
    // The bit fades in the first hold or in the last, as the seed has it.
    for (const std::uint64_t seed : {4, 5, 6, 7, 8}) {
        auto request = smallRequest("thorough", 1);
        request.plan.tests = {"retention"};
        request.plan.simulate = "retention";
        request.plan.seed = seed;
        std::optional<double> followedUpAt;
        const auto record = recordOf(request, {}, [&](const Event& event) {
            if (std::holds_alternative<FollowUp>(event.data) && !followedUpAt)
                followedUpAt = event.seconds;
        });
        EXPECT_LT(followedUpAt.value() - record.firstErrorSeconds.value(), 15);
        EXPECT_EQ(record.iterationsDone, 1U);
        longestIdle = std::max(longestIdle, record.rows.back().work.idleSeconds);
    }
    EXPECT_GT(longestIdle, 3 * findPreset("thorough").holdSeconds);
}

TEST(Findings, TheFollowUpComesAfterAStopAtTheFirstErrorAndCountsApart) {
    auto request = smallRequest("quick", 1);
    request.plan.simulate = "dead-channel";
    request.plan.stopOnError = true;
    std::uint64_t sent = 0;
    const auto record = recordOf(request, {}, [&, followingUp = false](const Event& event) mutable {
        followingUp = followingUp || std::holds_alternative<FollowingUp>(event.data);
        if (const auto* found = std::get_if<ErrorsFound>(&event.data); found != nullptr && !followingUp)
            sent += found->totals.words;
    });
    EXPECT_EQ(record.end.ending, Ending::StoppedAtError);
    EXPECT_EQ(findingIds(record), "dead_channel");
    EXPECT_GT(record.followUp.provoked.words, 0U);
    EXPECT_EQ(record.errors.words, sent);
}

TEST(Findings, ErrorsThatComeWithHeatSurviveTheLossOfTheCard) {
    auto request = smallRequest("quick", 1);
    request.plan.tests = {"hashed", "own-address", "scattered", "repeated-reads"};
    request.plan.simulate = "warm-up";
    setDuration(request.plan, 90);
    const auto aSecondForEachTest = [&](const Event& event) {
        request.clock->sleep(std::holds_alternative<TestStarted>(event.data) ? 1 : 0);
    };
    const auto record = recordOf(request, {}, aSecondForEachTest);
    EXPECT_EQ(record.end.ending, Ending::DeviceFailed);
    EXPECT_EQ(assess(record).verdict, Verdict::ErrorsFound);
    EXPECT_EQ(findingIds(record), "data_line+warm_up");
}

TEST(Findings, ThreeErrorsInOneBitNameIt) {
    std::mt19937_64 random(1);
    auto record = recordOf(SyntheticRun{.seconds = 1});
    for (std::uint64_t error = 1; error <= 3; ++error) {
        addError(record, {random() % (16 * GiB), 1U << 12, 0, 1U << 12, {}, "hashed", error * 1000});
        EXPECT_EQ(findingIds(record), error == 1 ? "single_event" : error == 2 ? "marginal" : "weak_bit");
    }
    EXPECT_TRUE(
        contains(leadOf(record).evidence, "bit 12, always 1 read as 0. The odds of that by luck are 1 in 1,024."));
}

TEST(Findings, RandomBitsAreHardlyEverTakenForALine) {
    std::mt19937_64 random(2);
    int named = 0;
    for (int run = 0; run < 300; ++run) {
        RunRecord record{.coverage = {GiB, GiB, MiB}};
        for (auto errors = 2 + random() % 60; errors > 0; --errors)
            addError(record, {random() % GiB, 0, 1U << random() % 32, 0, {}, "hashed", 1});
        named += findingIds(record) == "marginal" ? 0 : 1;
    }
    EXPECT_LE(named, 1);
}

TEST(Findings, AUnitIsBlamedOnlyIfItSawFarMoreThanItsShareOfErrors) {
    const auto findingWith = [](std::uint32_t units, std::uint64_t percentInFirstUnit) {
        auto record = recordOf(SyntheticRun{.seconds = 1});
        record.start.device.answers.set("compute_units", units);
        for (std::uint32_t i = 0; i < 100; ++i) {
            ErrorSample sample{i * MiB, 0, 1U << i % 32, 0, {}, "hashed", 1};
            sample.unit = i < percentInFirstUnit ? 1 : 2 + i % (units - 1);
            addError(record, sample);
        }
        return findingIds(record);
    };
    EXPECT_EQ(findingWith(132, 80), "compute_unit");
    EXPECT_EQ(findingWith(132, 30), "marginal");
    EXPECT_EQ(findingWith(2, 70), "marginal");
    EXPECT_EQ(findingWith(1, 100), "marginal");
}

TEST(Findings, RereadsOfOneBadLineOfTheCacheDoNotBlameTheUnitThatReadsIt) {
    for (const auto& [test, finding] : {std::pair("cache", "cache"), {"arithmetic", "compute_unit"}}) {
        auto record = recordOf(SyntheticRun{.seconds = 1});
        record.start.device.answers.set("compute_units", 128);
        record.apply({record.seconds, TestStarted{test, 1}});
        record.apply({record.seconds, PartErrors{test, 4096, {{7, 16}}, 16, 1 << 20}});
        EXPECT_EQ(findingIds(record), finding);
    }
}

TEST(Findings, APlaceHasComeBackOnlyIfItFailsMoreThanItsChannelWould) {
    const auto placesBackWith = [](std::size_t failingPlaces, std::uint32_t failures, std::uint64_t errorsElsewhere) {
        FollowUp followUp{.rounds = 8, .places = std::vector<PlaceTrial>(64), .provoked = {.words = errorsElsewhere}};
        for (auto& place : std::span(followUp.places).first(failingPlaces))
            place.failures = failures;
        return 64 - std::ranges::count(recurrencesOf(followUp, GiB), Recurrence::None);
    };
    EXPECT_EQ(placesBackWith(1, 1, 0), 1);
    EXPECT_EQ(placesBackWith(1, 1, 16), 0);
    EXPECT_EQ(placesBackWith(1, 2, 16), 1);
    // One channel of 32 in which 1 read in 100 is wrong, and as many failures where the rest of the memory is clean.
    EXPECT_EQ(placesBackWith(8, 1, 8 * GiB / wordBytes / 3200), 0);
    EXPECT_EQ(placesBackWith(8, 1, 800), 64);
    // Every word of the card is wrong.
    EXPECT_EQ(placesBackWith(64, 8, 8 * GiB / wordBytes), 64);
}

TEST(Findings, OneGarbledBlockIsOneEventHoweverFarApartItsSamplesLie) {
    const auto findingWithSecondSampleAt = [](std::uint64_t distance) {
        auto record = recordOf(SyntheticRun{.seconds = 1});
        addError(record, {GiB, 0, 0x5A5A5A5A, 0, {}, "hashed", 1});
        addError(record, {GiB + distance, 0, 0xC3C3C3C3, 0, {}, "hashed", 1});
        record.errors.words = record.errors.wideWords = 32 * KiB / wordBytes;
        return findingIds(record);
    };
    EXPECT_EQ(findingWithSecondSampleAt(28 * KiB), "single_event");
    EXPECT_EQ(findingWithSecondSampleAt(64 * KiB), "marginal");
}

TEST(Findings, RereadsOfOneBurstDoNotHideALaterOne) {
    EventStream events([](const Event&) {}, std::make_shared<Clock>());
    WorkMeter meter(events);
    const auto readBurstAt = [&](std::uint64_t offset) {
        ErrorsFound found;
        for (std::uint64_t word = 0; word < 8; ++word)
            found.totals.add(found.samples.emplace_back(ErrorSample{offset + word * wordBytes, 0x5A5A5A5A, 0}), GiB);
        meter.add({.errors = found});
    };
    meter.startTest("repeated-reads", 1);
    for (int sweep = 0; sweep < 16; ++sweep)
        readBurstAt(0);
    readBurstAt(MiB);
    meter.endTest(true);
    EXPECT_EQ(events.record().errors.words, 17U * 8);
    EXPECT_EQ(findingIds(events.record()), "marginal");
}

TEST(Findings, OneSlipBlamesNeitherTheMemoryNorTheCore) {
    auto record = recordOf(SyntheticRun{.seconds = 1});
    addLogicErrors(record, GiB, 2, [] { return 4U; });
    EXPECT_EQ(findingIds(record), "single_event");
    EXPECT_FALSE(contains(verdictText(record).answer, "memory"));
    for (const auto part : {Part::Memory, Part::Core})
        EXPECT_EQ(assess(record).stateOf(part), PartState::Suspect);
}

TEST(Findings, SlipsAreKnownWhicheverOfTheirWordsWereSampled) {
    for (const std::uint64_t wordsOfEachVector : {1, 2, 4}) {
        auto record = recordOf(SyntheticRun{.seconds = 1});
        for (std::uint64_t slip = 0; slip < 3; ++slip)
            addLogicErrors(record, slip * GiB, wordsOfEachVector, [&] { return 1U << slip; });
        EXPECT_EQ(findingIds(record), "arithmetic") << wordsOfEachVector;
        EXPECT_EQ(std::get<LooseErrors>(assess(record).findings.at(0).details).events, 3U);
    }
}

TEST(Findings, SlipsDoNotMakeTheMemoryFaulty) {
    auto record = recordOf(SyntheticRun{.seconds = 1});
    for (std::uint64_t iteration = 100; iteration < 110; ++iteration)
        addLogicErrors(
            record, GiB, 1, [&] { return 1U << iteration % 32; }, iteration);
    record.followUp.placesByChannel.assign(16, 8);
    EXPECT_EQ(findingIds(record), "arithmetic+warm_up");
    EXPECT_NE(assess(record).stateOf(Part::Memory), PartState::Faulty);
}

TEST(Findings, BadMemoryIsNotTakenForSlipsWhenALogicTestMeetsIt) {
    std::mt19937 random(3);
    auto garbled = recordOf(SyntheticRun{.seconds = 1});
    for (const auto offset : {GiB, GiB + 16})
        addLogicErrors(garbled, offset, 1, [&] { return random(); });
    EXPECT_EQ(findingIds(garbled), "single_event");

    auto weak = recordOf(SyntheticRun{.seconds = 1});
    for (const auto offset : {GiB, 2 * GiB})
        addLogicErrors(weak, offset, 1, [] { return 1U; });
    weak.followUp.rounds = 4;
    weak.followUp.provoked.words = 8192;
    for (std::uint64_t place = 0; place < 8; ++place)
        weak.followUp.fresh.push_back({derive(1, place) % (4 * GiB) * wordBytes, 0, 1, 0, {}, followUpId});
    EXPECT_EQ(findingIds(weak), "weak_bit");
}

TEST(Focus, TakesTheBusiestTestAndAPartLargerThanAnyCache) {
    auto record = recordOf(SyntheticRun{.seconds = 1});
    for (const auto* test : {"hashed", "scattered", "scattered"})
        addError(record, {16 * GiB - 64, 0, 1, 1, {}, test, 1});
    const auto choice = chooseFocus(record);
    EXPECT_EQ(choice.test, "scattered");
    EXPECT_EQ(choice.range.begin, 15 * GiB);
    EXPECT_EQ(choice.range.end, 16 * GiB);
}

} // namespace vrs
