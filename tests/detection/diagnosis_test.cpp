#include "diagnosis/findings.h"
#include "helpers.h"

#include <random>

namespace vrs {
namespace {

constexpr std::uint64_t diagnosedRegionBytes = 8 * MiB;

RunRecord simulated(const char* fault, std::uint64_t seed, std::uint64_t iterations = 1, std::uint64_t mebibytes = 2) {
    auto request = smallRequest("standard", mebibytes);
    request.plan.simulate = fault;
    request.plan.seed = seed;
    request.plan.iterations = iterations;
    return recordOf(request);
}

void addError(RunRecord& record, const ErrorSample& sample) {
    ErrorsFound found;
    found.samples.push_back(sample);
    found.totals.add(sample, record.coverage.regionBytes);
    record.apply({record.seconds, TestStarted{sample.test, sample.iteration}});
    record.apply({record.seconds, found});
}

// Stray single-bit errors, 3% on top of the fault's own.
RunRecord withNoise(RunRecord record, std::uint64_t seed) {
    std::mt19937_64 random(seed);
    for (auto strays = std::min<std::uint64_t>(record.errors.words * 3 / 100, 30); strays > 0; --strays) {
        const auto offset = random() % record.coverage.endOffset / wordBytes * wordBytes;
        addError(record, {offset, 0, 1U << random() % 32, 0, {}, "hashed", record.current.iteration});
    }
    return record;
}

std::string findingIds(const RunRecord& record) {
    std::string ids;
    for (const auto& finding : diagnose(record))
        ids += (ids.empty() ? "" : "+") + finding.id;
    return ids;
}

} // namespace

class Diagnosis : public testing::TestWithParam<std::pair<const char*, const char*>> {};

TEST_P(Diagnosis, NamesTheFaultWhereverItIs) {
    for (std::uint64_t seed = 1; seed <= 3; ++seed) {
        const auto record = withNoise(simulated(GetParam().first, seed), seed);
        EXPECT_EQ(verdictOf(record), Verdict::ErrorsFound);
        EXPECT_EQ(record.end.ending, Ending::Completed) << causeText(record.end.cause);
        EXPECT_EQ(findingIds(record), GetParam().second) << "seed " << seed;
    }
}

INSTANTIATE_TEST_SUITE_P(Of, Diagnosis,
                         testing::Values(std::pair("fixed-cells", "fixed_cells"), std::pair("stuck-bit", "fixed_cells"),
                                         std::pair("weak-bit", "weak_bit"), std::pair("bad-read", "single_event"),
                                         std::pair("wrong-blocks", "addressing"), std::pair("byte-lane", "byte_lane"),
                                         std::pair("dead-channel", "dead_channel"),
                                         std::pair("arithmetic", "arithmetic"),
                                         std::pair("mirrored-capacity", "mirrored_capacity"),
                                         std::pair("all-wrong", "unclear")),
                         [](const auto& test) {
                             std::string name = test.param.first;
                             std::erase(name, '-');
                             return name;
                         });

TEST(Findings, FadingNeedsASecondSighting) {
    EXPECT_EQ(findingIds(simulated("retention", 1)), "single_event");
    EXPECT_EQ(findingIds(simulated("retention", 1, 2)), "fading");
}

TEST(Findings, TheRealSizeOfAMirroredCardIsStated) {
    EXPECT_TRUE(contains(diagnose(simulated("mirrored-capacity", 4, 1, 6)).at(0).title, "the real size is 4 MiB"));
}

TEST(Findings, ASecondReadTellsTransferFromStorage) {
    EXPECT_TRUE(contains(diagnose(simulated("bad-read", 1)).at(0).evidence, "points at the transfer"));
    EXPECT_TRUE(contains(diagnose(simulated("stuck-bit", 1)).at(0).evidence, "points at the storage"));
}

TEST(Findings, BadSystemRamIsNotBlamedOnACard) {
    for (const auto* fault : {"stuck-bit", "dead-channel", "mirrored-capacity"}) {
        auto record = simulated(fault, 1);
        for (const auto kind : {DeviceKind::Cpu, DeviceKind::IntegratedGpu, DeviceKind::DiscreteGpu}) {
            record.start.device.kind = kind;
            const auto advice = diagnose(record).at(0).nextStep;
            EXPECT_EQ(advice.find("card") != std::string::npos, kind == DeviceKind::DiscreteGpu) << advice;
        }
    }
}

TEST(Findings, ErrorsThatComeWithHeatSurviveTheLossOfTheCard) {
    auto request = smallRequest("quick", 1);
    request.plan.simulate = "warm-up";
    setDuration(request.plan, 120);
    const auto aSecondForEachTest = [&](const Event& event) {
        request.clock->sleep(std::holds_alternative<TestStarted>(event.data) ? 1 : 0);
    };
    const auto record = withNoise(recordOf(request, {}, aSecondForEachTest), 1);
    EXPECT_EQ(record.end.ending, Ending::DeviceFailed);
    EXPECT_EQ(verdictOf(record), Verdict::ErrorsFound);
    EXPECT_EQ(findingIds(record), "data_line+warm_up");
}

TEST(Findings, OneWordInAThousandPassesAddsUpToAWeakBit) {
    std::mt19937_64 random(1);
    auto record = recordOf(SyntheticRun{.seconds = 1});
    for (std::uint64_t error = 1; error <= 8; ++error) {
        addError(record, {random() % (1024 * diagnosedRegionBytes), 1U << 12, 0, 1U << 12, {}, "hashed", error * 1000});
        EXPECT_EQ(findingIds(record), error == 1 ? "single_event" : error < 5 ? "unclear" : "weak_bit");
    }
    EXPECT_TRUE(contains(diagnose(record).at(0).evidence, "position 12 (mask 0x00001000), always 1 read as 0"));
    for (std::uint64_t error = 0; error < 8; ++error)
        addError(record, {random() % (1024 * diagnosedRegionBytes), 0, 1U << random() % 32, 0, {}, "march", 9000});
    EXPECT_EQ(findingIds(record), "unclear");
}

} // namespace vrs
