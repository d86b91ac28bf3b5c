#include "helpers.h"
#include "memtests/matrix.h"
#include "preparation/exercise_size.h"
#include "preparation/page_file.h"
#include "preparation/shape_choice.h"
#include "preparation/sizing.h"
#include "system/host.h"

namespace vrs {

TEST(Sizing, AHeadlessCardIsCoveredAndADesktopKeepsAReserve) {
    const DeviceInfo card{.memoryBytes = 16 * GiB};
    EXPECT_GT(ratio(sizeTarget({}, card, {16 * GiB, 0, false}).wantedBytes, 16 * GiB), 0.99);
    EXPECT_EQ(sizeTarget({}, card, {15 * GiB, 0, true}).wantedBytes, 15 * GiB - 512 * MiB);
    EXPECT_EQ(sizeTarget(parseSize("max"), card, {15 * GiB, 0, true}).wantedBytes, 15 * GiB);
    EXPECT_EQ(sizeTarget(parseSize("50%"), card, {12 * GiB, 0, true}).wantedBytes, 6 * GiB);
    EXPECT_EQ(sizeTarget({}, card, {3 * GiB, 0, false}).sufficientBytes, 8 * GiB);
    EXPECT_EQ(sizeTarget(parseSize("max"), card, {64 * MiB, 0, false}).sufficientBytes, GiB);
    EXPECT_EQ(sizeTarget(parseSize("2G"), card, {3 * GiB, 0, false}).sufficientBytes, 2 * GiB);
    EXPECT_THROW(sizeTarget(parseSize("13G"), card, {12 * GiB, 0, true}), StartFailure);
}

TEST(Sizing, SharedMemoryIsBoundedByTheHostWithAReserveThatScales) {
    const DeviceInfo boastful{.kind = DeviceKind::IntegratedGpu, .memoryBytes = 135 * GiB};
    EXPECT_EQ(sizeTarget({}, boastful, {.hostAvailableBytes = 100 * GiB}).wantedBytes, 50 * GiB);
    EXPECT_EQ(sizeTarget(parseSize("max"), boastful, {.hostAvailableBytes = 100 * GiB}).wantedBytes, 96 * GiB);
    const DeviceInfo tiny{.kind = DeviceKind::IntegratedGpu, .memoryBytes = 512 * MiB};
    EXPECT_EQ(sizeTarget({}, tiny, {.hostAvailableBytes = 600 * MiB}).wantedBytes, 300 * MiB);
}

TEST(Sizing, OnlyMoreThanADesktopIsBlamedForLowCoverage) {
    const DeviceInfo card{.memoryBytes = 8 * GiB};
    EXPECT_EQ(coverageNotices({}, card, {3 * GiB}, 2 * GiB).at(0).code, Notice::LowCoverage);
    EXPECT_TRUE(coverageNotices({}, card, {6700 * MiB}, 6000 * MiB).empty());
}

TEST(Sizing, NoDesktopWithABrowserMakesARunIncomplete) {
    for (const auto size : {4 * GiB, 6 * GiB, 8 * GiB, 16 * GiB})
        for (std::uint64_t held = 0; held <= 3000 * MiB; held += 20 * MiB) {
            const auto target = sizeTarget({}, {.memoryBytes = size}, {size - held});
            EXPECT_GE(target.wantedBytes, target.sufficientBytes) << size << ' ' << held;
        }
    const auto beneathGame = sizeTarget({}, {.memoryBytes = 8 * GiB}, {2 * GiB});
    EXPECT_LT(beneathGame.wantedBytes, beneathGame.sufficientBytes);
}

TEST(Sizing, ASmallPageFileCapsTheSizeAndIsNamed) {
    const DeviceInfo card{.memoryBytes = 24 * GiB};
    const MemoryBudget budget{.deviceFreeBytes = 23 * GiB, .commitBytes = 14 * GiB};
    EXPECT_EQ(sizeTarget({}, card, budget).wantedBytes, 13 * GiB);
    EXPECT_EQ(coverageNotices({}, card, budget, 13 * GiB).at(0).code, Notice::SmallPageFile);
    EXPECT_THROW(sizeTarget(parseSize("20G"), card, budget), StartFailure);
}

namespace {

/// By Microsoft's account: past 90% of its limit, Windows enlarges the page file, which takes a moment.
struct MadeUpWindows {
    std::uint64_t limit = 0;
    std::uint64_t mostLimit = 0;
    std::uint64_t used = 0;

    /// Returns the commit that is free afterwards, and the least that was free meanwhile.
    std::pair<std::uint64_t, std::uint64_t> grow(std::uint64_t wanted) {
        std::uint64_t taken = 0;
        std::uint64_t least = limit - used;
        double strained = 0;
        growPageFile(wanted, {[&] { return limit - used - taken; },
                              [&](std::uint64_t bytes) {
                                  least = std::min(least, limit - used - (taken += bytes));
                                  return true;
                              },
                              [&](double seconds) {
                                  strained = ratio(used + taken, limit) >= 0.9 ? strained + seconds : 0;
                                  if (strained > 1 && limit < mostLimit) {
                                      limit += 512 * MiB;
                                      strained = 0;
                                  }
                              }});
        return {limit - used, least};
    }
};

} // namespace

TEST(Sizing, ADefaultPageFileGrowsUntilTheWholeCardFitsAndWindowsKeepsRoom) {
    for (const auto& [ram, pageFile, used] : {std::tuple(16 * GiB, GiB, 5 * GiB),
                                              {16 * GiB, 2432 * MiB, 9 * GiB},
                                              {16 * GiB, 9 * GiB, 14 * GiB},
                                              {8 * GiB, 512 * MiB, 6 * GiB}}) {
        const DeviceInfo card{.memoryBytes = 16 * GiB};
        MemoryBudget budget{.deviceFreeBytes = 15 * GiB};
        const auto wanted = bytesToCommit({}, card, budget);
        const auto [free, least] = MadeUpWindows{ram + pageFile, 4 * ram, used}.grow(wanted);
        budget.commitBytes = free;
        EXPECT_EQ(sizeTarget({}, card, budget).wantedBytes, wanted);
        EXPECT_TRUE(coverageNotices({}, card, budget, wanted).empty());
        EXPECT_GE(least, 512 * MiB);
    }
    const auto [free, least] = MadeUpWindows{17 * GiB, 17 * GiB, 9 * GiB}.grow(15 * GiB);
    EXPECT_EQ(free, 8 * GiB);
    EXPECT_GE(least, 512 * MiB);
}

TEST(Sizing, AContainersLimitBindsEvenWhenItIsOnAParent) {
    const Scratch root;
    root.put("proc/meminfo", "MemTotal: 9000000 kB\nMemAvailable:    8000000 kB\n");
    EXPECT_EQ(availableHostBytesUnder(root.folder), 8000000 * KiB);
    root.put("proc/self/cgroup", "0::/job/step\n");
    root.put("sys/fs/cgroup/job/step/memory.max", "max\n");
    root.put("sys/fs/cgroup/job/memory.max", "1000000\n");
    root.put("sys/fs/cgroup/job/memory.current", "400000\n");
    root.put("sys/fs/cgroup/job/memory.stat", "anon 1\ninactive_file 100000\n");
    EXPECT_EQ(availableHostBytesUnder(root.folder), 700000U);
}

TEST(ExerciseSize, AGtx16NeitherStallsNorShowsMatrixUnits) {
    // Compute units and operations a second: a GTX 1660, a GTX 1650 in a laptop, an RTX 2060 and an H200.
    for (const auto& [units, speed] : {std::pair(22U, 0.5e12), {16U, 0.25e12}, {30U, 20e12}, {132U, 467e12}}) {
        const double operations = matrixOperationsPerItem(true) * 16 * units * 128;
        const double roundSeconds = operations / speed;
        const auto size = sizeExercise(1, 64, [&](std::uint32_t rounds) { return 0.016 + rounds * roundSeconds; });
        EXPECT_LT(size.rounds * roundSeconds, 0.02);
        EXPECT_GT(size.rounds * roundSeconds, 0.002);
        EXPECT_EQ(showsMatrixUnits(operations / size.secondsPerRound, units), speed > 1e12);
    }
}

TEST(ShapeChoice, OtherShapesAreTriedOnlyWhileTheSweepsFallShort) {
    const auto onCardThatLikes = [](LaunchShape liked, double best) {
        return chooseShape({128, 2}, 100, [&](LaunchShape shape) { return shape == liked ? best : 50; });
    };
    EXPECT_EQ(onCardThatLikes({128, 2}, 90), (ShapeChoice{{128, 2}, 90, 100, 1}));
    EXPECT_EQ(onCardThatLikes({64, 4}, 90), (ShapeChoice{{64, 4}, 90, 100, 3}));
    EXPECT_EQ(onCardThatLikes({64, 4}, 51), (ShapeChoice{{128, 2}, 50, 100, 5}));
}

} // namespace vrs
