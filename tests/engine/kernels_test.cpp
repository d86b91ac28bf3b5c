#include "rig.h"

#include <iostream>
#include <random>

namespace vrs {
namespace {

std::string seamWith(const std::string& loadBody, const std::string& storeBody) {
    return readSmallFile(fs::path(SOURCE_FOLDER) / "kernels/buffer.cl") +
           "uint4 load(Memory memory, uint index, uint lanes) {" + loadBody +
           "}"
           "void store(Memory memory, uint index, uint lanes, uint4 value) {" +
           storeBody +
           "}"
           "uint computed(Memory memory, uint value) { return value; }";
}

const LaunchShape gpuShape{128, 2};

} // namespace

TEST(Kernels, SoundMemoryIsCleanForRandomSizesAndShapes) {
    std::mt19937 random(7);
    for (const auto shape : {gpuShape, LaunchShape{1, 1}, LaunchShape{48, 3}, LaunchShape{256, 1}})
        for (int round = 0; round < 2; ++round) {
            std::vector<Range> buffers;
            auto bytes = 16 * KiB << random() % 4;
            for (auto begin = (random() % 3) * 64 * GiB; bytes >= 4 * KiB && buffers.size() < 5; bytes >>= random() % 3)
                begin = buffers.emplace_back(Range{begin, begin + bytes}).end;
            Rig rig(buffers, {.shape = shape});
            for (const auto& test : catalogue())
                EXPECT_EQ(rig.run(test, random()).errors.totals.words, 0U)
                    << test.id << ", groups of " << shape.groupSize;
        }
}

TEST(Kernels, NothingBypassesTheSeam) {
    const std::string read = "return readLanes(memory.data, index ^ 85, lanes) ^ (index * 77 + 1);";
    const std::string write = "writeLanes(memory.data, index ^ 85, lanes, value ^ (index * 77 + 1));";
    Rig scrambled(buffersAcross32Bits(16 * KiB), {.seamSource = seamWith(read, write), .shape = gpuShape});
    Rig halfScrambled(
        buffersAcross32Bits(16 * KiB),
        {.seamSource = seamWith(read, "writeLanes(memory.data, index, lanes, value);"), .shape = gpuShape});
    for (const auto& test : catalogue()) {
        EXPECT_EQ(scrambled.run(test, 1).errors.totals.words, 0U) << test.id;
        EXPECT_GT(halfScrambled.run(test, 1).errors.totals.words, 0U) << test.id;
    }
}

// The seam counts the words that pass through it. A read of the buffer at 1 GiB, which no test reaches, gives the
// counts.
TEST(Kernels, TheBytesReportedAreTheBytesMoved) {
    const auto seam =
        seamWith("if (memory.base == 1 << 26) return (uint4)(memory.seam[0], memory.seam[1], 0, 0);"
                 "atomic_add(memory.seam, popcount(lanes)); return readLanes(memory.data, index, lanes);",
                 "atomic_add(memory.seam + 1, popcount(lanes)); writeLanes(memory.data, index, lanes, value);");
    Rig rig({{0, 32 * KiB}, {32 * KiB, 40 * KiB}}, {.seamSource = seam, .shape = gpuShape});
    const auto counts = [&] {
        rig.executor().addBuffer({GiB, GiB + vectorBytes});
        auto samples = rig.run({check(solid(~0U)).in({GiB})}).errors.samples;
        rig.executor().dropBuffer({GiB});
        return samples;
    };
    for (const auto& test : catalogue()) {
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

TEST(Kernels, ClassicHasMemtestClsRounds) {
    std::size_t rounds = 0;
    for (const auto& test : classicTests())
        rounds += std::ranges::count_if(test.steps({}),
                                        [](const Step& step) { return std::get<Sweep>(step).expected.has_value(); });
    EXPECT_EQ(classicTests().size(), 13U);
    EXPECT_EQ(rounds, 145U);
}

// Small enough for Oclgrind, which runs it too. It takes every path: lanes, slices, moves, logic and errors.
TEST(Small, EveryMemoryTestAndTheErrorPath) {
    std::cout << "Device: " << testDevice().name << '\n';
    Rig rig({{0, 8 * KiB}, {8 * KiB, 12 * KiB}}, {.shape = gpuShape});
    for (const auto& test : catalogue())
        EXPECT_EQ(rig.run(test, 1).errors.totals.words, 0U) << test.id;
    EXPECT_EQ(
        rig.run({fill(hashed(1)), checkAndFill(~hashed(1), hashed(1)).ordered(Order::Scattered)}).errors.totals.words,
        3 * KiB);
}

} // namespace vrs
