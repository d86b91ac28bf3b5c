#include "opencl/launches.h"
#include "rig.h"

#include <bit>
#include <iostream>
#include <random>
#include <utility>

namespace vrs {
static std::uint64_t errorsIn(const BatchResult& result) {
    return result.errors.totals.words + result.partErrors.count;
}

TEST(Kernels, SoundMemoryIsCleanForRandomSizesAndShapes) {
    std::mt19937 random(7);
    for (const auto shape : {gpuShape, LaunchShape{1, 1}, LaunchShape{48, 3}, LaunchShape{256, 1}})
        for (int round = 0; round < 2; ++round) {
            std::vector<Range> buffers;
            auto bytes = 16 * KiB << random() % 4;
            for (auto begin = (random() % 3) * 64 * GiB; bytes >= 4 * KiB && buffers.size() < 5; bytes >>= random() % 3)
                begin = buffers.emplace_back(Range{begin, begin + bytes}).end;
            Rig rig(buffers, {.shape = shape});
            // `heat` is the same code as the others, and costs a long build for each shape.
            for (const auto& test : catalogue())
                if (shape == gpuShape || std::string_view(test.id) != "heat") {
                    EXPECT_EQ(errorsIn(rig.run(test, random())), 0U) << test.id << ", groups of " << shape.groupSize;
                }
        }
}

TEST(Kernels, NothingBypassesLoadAndStore) {
    const std::string read = "return readLanes(memory.data, index ^ 85, lanes) ^ (index * 77 + 1);";
    const std::string write = "writeLanes(memory.data, index ^ 85, lanes, value ^ (index * 77 + 1));";
    Rig scrambled(buffersAcross32Bits(16 * KiB), {.hook = hookWith(read, write), .shape = gpuShape});
    Rig halfScrambled(buffersAcross32Bits(16 * KiB), {.hook = hookWith(read), .shape = gpuShape});
    for (const auto& test : catalogue()) {
        if (test.part != Part::Memory && test.presets != InClassic)
            continue;
        EXPECT_EQ(scrambled.run(test, 1).errors.totals.words, 0U) << test.id;
        EXPECT_GT(halfScrambled.run(test, 1).errors.totals.words, 0U) << test.id;
    }
}

// The hook counts the words that pass through it. A read of the buffer at 1 GiB, which no test reaches, gives the
// counts.
TEST(Kernels, TheBytesReportedAreTheBytesMoved) {
    const auto hook = hookWith("if (memory.base == 1 << 26) return (uint4)(memory.hook[0], memory.hook[1], 0, 0);"
                               "atomic_add(memory.hook, popcount(lanes)); return readLanes(memory.data, index, lanes);",
                               "atomic_add(memory.hook + 1, popcount(lanes > AllLanes ? lanes >> 4 : lanes)); "
                               "writeLanes(memory.data, index, lanes, value);");
    Rig rig({{0, 32 * KiB}, {32 * KiB, 40 * KiB}}, {.hook = hook, .shape = gpuShape});
    const auto counts = [&] {
        rig.executor().addBuffer({GiB, GiB + vectorBytes});
        auto samples = rig.run({check(solid(~0U)).in({GiB})}).errors.samples;
        rig.executor().dropBuffer({GiB});
        return samples;
    };
    for (const auto& test : catalogue()) {
        if (test.part != Part::Memory && test.presets != InClassic)
            continue;
        const auto before = counts();
        const auto reported = rig.run(test, 1);
        const auto after = counts();
        const auto read = (after.at(0).actual - before.at(0).actual) * wordBytes;
        // Adding that buffer writes one vector.
        const auto written = (after.at(1).actual - before.at(1).actual) * wordBytes - vectorBytes;
        EXPECT_EQ(reported.bytesChecked, read) << test.id;
        EXPECT_EQ(reported.bytesMoved, read + written) << test.id;
    }
}

TEST(Kernels, TheDeviceAndTheHostAgreeOnEveryPattern) {
    Rig rig({{0, 4 * KiB}, {16 * GiB, 16 * GiB + 4 * KiB}, {64 * GiB, 64 * GiB + 4 * KiB}}, {.shape = gpuShape});
    for (const auto& pattern : {hashed(3), hashed(3).movedBy(KiB), ~walkingOne(5), ownAddress(), toggling(1, 4),
                                toggling(1, 32), alternating(1, 2)}) {
        ErrorTotals expected;
        for (const auto& buffer : rig.executor().buffers())
            for (auto offset = buffer.begin; offset < buffer.end; offset += wordBytes)
                if (pattern.at(offset) != 0)
                    expected.add({offset, pattern.at(offset), 0}, rig.executor().regionBytes());
        EXPECT_EQ(rig.run({fill(solid(0)), check(pattern)}).errors.totals, expected);
    }
    EXPECT_NE(hashed(3).at(8), hashed(3).at(64 * GiB + 8));
    EXPECT_NE(ownAddress().at(8), ownAddress().at(16 * GiB + 8));
}

TEST(Kernels, CountsStayExactBeyond32Bits) {
    Rig rig({{0, 32 * MiB}});
    const auto found = rig.run(Steps{fill(hashed(1))} + Steps(16, check(~hashed(1)))).errors.totals;
    EXPECT_EQ(found.bits(), std::uint64_t{1} << 32);
    EXPECT_EQ(found.words, std::uint64_t{1} << 27);
}

// The expected chunks and words come from walking the range, and not from the arithmetic under test.
TEST(Launches, ChunksCoverTheRangeOnceAndSelectItsWords) {
    std::mt19937_64 random(3);
    for (int round = 0; round < 300; ++round) {
        const Range buffer{16 * GiB, 16 * GiB + 64 * KiB};
        const auto begin = buffer.begin + random() % 2048 * vectorBytes;
        const auto bit = static_cast<unsigned>(random() % 14);
        const std::array selections{Selection{}, slice(bit, 2, random() % 4), everyTwentieth(bit),
                                    allButEveryTwentieth(bit)};
        const auto sweep = fill(solid(0))
                               .in({begin, begin + (1 + random() % 4096) * vectorBytes})
                               .on(selections.at(round % 4))
                               .ordered(round % 3 == 0 ? Order::Descending : Order::Ascending);
        const auto maxBytes = vectorBytes << random() % 12;
        Range left{begin, std::min(sweep.range.end, buffer.end)};
        for (ChunkCutter cutter(sweep, buffer); !cutter.done();) {
            const auto chunk = cutter.next(maxBytes);
            ASSERT_TRUE(std::has_single_bit(chunk.bytes()) && chunk.begin % chunk.bytes() == 0 &&
                        chunk.bytes() <= maxBytes);
            if (sweep.order == Order::Descending)
                ASSERT_EQ(chunk.end, std::exchange(left.end, chunk.begin));
            else
                ASSERT_EQ(chunk.begin, std::exchange(left.begin, chunk.end));
            std::uint64_t words = 0;
            for (auto offset = chunk.begin; offset < chunk.end; offset += wordBytes)
                words += sweep.words.includes(offset) ? 1 : 0;
            ASSERT_EQ(planLaunch(sweep, chunk, chunk.begin - buffer.begin, 4 * KiB).value_or(PlannedLaunch{}).words,
                      words);
        }
        ASSERT_EQ(left.begin, left.end);
    }
}

// Follows sample words through the steps. A word may be written only by a sweep that checks it, or right after one.
TEST(Catalogue, NothingIsOverwrittenUnchecked) {
    Rig rig({{0, 32 * KiB}, {32 * KiB, 48 * KiB}}, {}, std::make_shared<FakeClock>(0.05));
    for (const auto& test : catalogue())
        for (const bool staysBusy : {false, true}) {
            const auto context = rig.contextFor(1, staysBusy);
            const auto steps = test.stepsFor(context);
            for (std::uint64_t offset = 0; offset < context.endOffset; offset += 7 * wordBytes) {
                bool justChecked = false;
                for (const auto& step : steps)
                    if (const auto* sweep = std::get_if<Sweep>(&step)) {
                        const auto reaches = [&](auto at) {
                            return at - sweep->range.begin < sweep->range.bytes() && sweep->words.includes(at);
                        };
                        const bool checks = sweep->expected && reaches(offset);
                        const bool writes = sweep->written && reaches(offset ^ sweep->moveBytes);
                        // A flip between two launches is lost, so only a store that cannot check may rely on the last.
                        const bool cannotCheck = sweep->moveBytes != 0 || sweep->narrowBytes != 0 || sweep->logic;
                        ASSERT_TRUE(!writes || checks || (cannotCheck && justChecked)) << test.id << " at " << offset;
                        justChecked = checks && !writes;
                    }
            }
            // The next memory test begins by checking what this one claims to leave.
            const auto left = check(contentsAfter(steps, context.held).value());
            EXPECT_EQ(rig.run(Steps{fill(context.held)} + steps + Steps{left}).errors.totals.words, 0U) << test.id;
        }
}

TEST(Kernels, ClassicHasMemtestClsRounds) {
    std::size_t rounds = 0;
    for (const auto& test : classicTests())
        rounds += std::ranges::count_if(test.steps({.classic = true}),
                                        [](const Step& step) { return std::get<Sweep>(step).expected.has_value(); });
    EXPECT_EQ(classicTests().size(), 13U);
    EXPECT_EQ(rounds, 145U);
}

// Small enough for Oclgrind, which runs it too. It takes every path: lanes, slices, moves, logic and errors.
TEST(Small, EveryMemoryTestAndTheErrorPath) {
    std::cout << "Device: " << testDevice().name << '\n';
    Rig rig({{0, 8 * KiB}, {8 * KiB, 12 * KiB}}, {.shape = gpuShape});
    for (const auto& test : catalogue())
        EXPECT_EQ(errorsIn(rig.run(test, 1)), 0U) << test.id;
    EXPECT_EQ(
        rig.run({fill(hashed(1)), checkAndFill(~hashed(1), hashed(1)).ordered(Order::Scattered)}).errors.totals.words,
        3 * KiB);
}

} // namespace vrs
