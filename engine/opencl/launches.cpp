#include "opencl/launches.h"

#include "base/quantities.h"

#include <algorithm>
#include <bit>

namespace vrs {
namespace {

using kernel::uint;

constexpr uint allLanes = 15;

kernel::Pattern kernelPattern(const Pattern& pattern, std::uint64_t offset) {
    constexpr std::array kinds{kernel::PatternRepeat, kernel::PatternHashed, kernel::PatternWalking,
                               kernel::PatternAddress, kernel::PatternToggling};
    const auto words = pattern.localTo(offset).words;
    return {static_cast<uint>(kinds.at(static_cast<std::size_t>(pattern.kind))),
            pattern.key,
            pattern.addressBits,
            {words[0], words[1], words[2], words[3]}};
}

// Address bits above the chunk pick whole chunks, the lowest two pick lanes, and those between pick vectors.
void selectMasked(kernel::Launch& launch, const Selection& selection, Range chunk) {
    const auto inChunk = chunk.bytes() / wordBytes - 1;
    if (((chunk.begin / wordBytes ^ selection.value) & selection.mask & ~inChunk) != 0) {
        launch.count = 0;
        return;
    }
    for (uint lane = 0; lane < 4; ++lane)
        if (((lane ^ selection.value) & selection.mask & 3) != 0)
            launch.lanes &= ~(1U << lane);
    if (const auto vectorMask = static_cast<uint>((selection.mask & inChunk) >> 2); vectorMask != 0) {
        launch.count >>= std::popcount(vectorMask);
        launch.first += static_cast<uint>(selection.value >> 2) & vectorMask;
        launch.spreadMask = ~0U << std::countr_zero(vectorMask);
        launch.spreadFactor = (1U << std::popcount(vectorMask)) - 1;
    }
}

// Twenty words are five vectors, so the spared word is always in the same lane. Returns how many are spared.
uint selectModulo(kernel::Launch& launch, const Selection& selection, Range chunk) {
    const auto firstWord = static_cast<uint>((selection.value + 20 - chunk.begin / wordBytes % 20) % 20);
    const uint spared = (launch.count + 4 - firstWord / 4) / 5;
    if (selection.kind == Selection::Kind::AllButTwentieth) {
        launch.gapPhase = firstWord / 4;
        launch.gapLanes = allLanes & ~(1U << firstWord % 4);
        return spared;
    }
    launch.first += firstWord / 4;
    launch.count = spared;
    launch.lanes = 1U << firstWord % 4;
    launch.spreadMask = ~0U;
    launch.spreadFactor = 4;
    return 0;
}

// An odd multiplier permutes 256-byte blocks. They stay within their region, so that a group's errors share one.
void scatter(kernel::Launch& launch, std::uint64_t regionBytes) {
    launch.spreadMask = ~15U;
    launch.spreadFactor = 0x9E3779B1U - 1;
    launch.wrapMask = std::min(launch.count, static_cast<uint>(regionBytes / vectorBytes)) - 1;
}

// This generator visits all 2^32 states before it repeats, so every bit takes part and a skipped step shows.
void addLogic(kernel::Launch& launch, Logic logic) {
    launch.logicSteps = 1024 * logic.cycles;
    launch.logicMultiplier = 0x2C9277B5;
    launch.logicIncrement = 0xAC564B05;
    launch.logicJumpMultiplier = 1;
    for (uint step = 0; step < launch.logicSteps; ++step) {
        launch.logicJumpMultiplier *= launch.logicMultiplier;
        launch.logicJumpIncrement = launch.logicJumpIncrement * launch.logicMultiplier + launch.logicIncrement;
    }
    launch.logicInLocalMemory = logic.inLocalMemory ? 1 : 0;
    launch.logicVectorsPerItem = std::min(launch.count, vectorsPerCalculation);
    launch.count /= launch.logicVectorsPerItem;
}

} // namespace

ChunkCutter::ChunkCutter(const Sweep& sweep, Range buffer)
    : left_{std::max(buffer.begin, sweep.range.begin), std::min(buffer.end, sweep.range.end)},
      descending_(sweep.order == Order::Descending) {}

Range ChunkCutter::next(std::uint64_t maxBytes) {
    const auto edge = descending_ ? left_.end : left_.begin;
    const auto bytes = std::uint64_t{1} << std::countr_zero(edge | std::bit_floor(std::min(maxBytes, left_.bytes())));
    if (descending_)
        return {left_.end -= bytes, edge};
    return {edge, left_.begin += bytes};
}

std::optional<PlannedLaunch> planLaunch(const Sweep& sweep, Range chunk, std::uint64_t offsetInBuffer,
                                        std::uint64_t regionBytes) {
    const auto base = (chunk.begin - offsetInBuffer) / vectorBytes;
    kernel::Launch launch{.baseLow = static_cast<uint>(base),
                          .baseHigh = static_cast<uint>(base >> 32),
                          .count = static_cast<uint>(chunk.bytes() / vectorBytes),
                          .first = static_cast<uint>(offsetInBuffer / vectorBytes),
                          .wrapMask = ~0U,
                          .lanes = allLanes,
                          .writes = sweep.written ? 1U : 0U,
                          .moveMask = static_cast<uint>(sweep.moveBytes / vectorBytes),
                          .regionShift = static_cast<uint>(std::countr_zero(regionBytes / vectorBytes)),
                          .expected = kernelPattern(sweep.expected.value_or(Pattern{}), chunk.begin),
                          .written = kernelPattern(sweep.written.value_or(Pattern{}), chunk.begin),
                          .rounds = sweep.burnRounds,
                          .burnKey = sweep.burnKey};
    uint skippedWords = 0;
    if (sweep.words.kind != Selection::Kind::Masked)
        skippedWords = selectModulo(launch, sweep.words, chunk);
    else if (sweep.words.mask != 0)
        selectMasked(launch, sweep.words, chunk);
    else if (sweep.order == Order::Scattered)
        scatter(launch, regionBytes);
    if (launch.count == 0)
        return std::nullopt;

    const std::uint64_t vectors = launch.count;
    if (sweep.narrowBytes != 0) {
        launch.lanes |= sweep.narrowBytes << 4;
        return PlannedLaunch{launch, vectors * std::popcount(sweep.narrowBytes), vectors};
    }
    if (sweep.logic)
        addLogic(launch, *sweep.logic);
    return PlannedLaunch{launch, vectors * std::popcount(launch.lanes) - skippedWords, vectors};
}

void beginElsewhere(kernel::Launch& launch, std::uint64_t random) {
    // The self-check's small launches must give each word to the same work-item every time.
    constexpr uint leastVectors = 256 * KiB / vectorBytes;
    constexpr uint alignment = 8 * KiB / vectorBytes;
    if (launch.count < leastVectors || launch.spreadMask != 0 || launch.gapLanes != 0 || launch.logicSteps != 0)
        return;
    launch.wrapMask = launch.count - 1;
    launch.start = static_cast<uint>(random) & launch.wrapMask & ~(alignment - 1);
}

PlannedLaunch planExercise(const Exercise& exercise, Range buffer, const ExerciseRoom& room) {
    const auto base = buffer.begin / vectorBytes;
    const std::uint64_t items = room.groups * room.groupSize;
    kernel::Launch launch{.baseLow = static_cast<uint>(base),
                          .baseHigh = static_cast<uint>(base >> 32),
                          .expected = kernelPattern(exercise.data, buffer.begin),
                          .plant = exercise.planted ? 1U : 0U};
    switch (exercise.kind) {
    case Exercise::Cache: {
        const auto bytesPerRound = 4 * items * vectorBytes;
        launch.work = kernel::WorkCache;
        launch.first = static_cast<uint>((exercise.range.begin - buffer.begin) / vectorBytes);
        launch.count = static_cast<uint>(exercise.range.bytes() / vectorBytes);
        launch.rounds = static_cast<uint>(std::max(room.launchBytes, exercise.range.bytes()) / bytesPerRound + 1);
        return {launch, launch.rounds * bytesPerRound / wordBytes, items};
    }
    case Exercise::LocalMemory:
        launch.work = kernel::WorkLocalMemory;
        return {launch, 5 * (room.localWords / room.groupSize) * items, items};
    case Exercise::Burn:
        launch.work = kernel::WorkArithmetic;
        launch.rounds = 3;
        launch.burnKey = exercise.data.key;
        return {launch, room.groups, 0};
    default:
        launch.work = kernel::WorkArithmetic;
        launch.rounds = exercise.rounds;
        return {launch, room.groups, items};
    }
}

std::uint64_t regionBytesFor(std::uint64_t endOffset) {
    return std::max(4 * KiB, std::bit_ceil((endOffset + kernel::RegionCount - 1) / kernel::RegionCount));
}

} // namespace vrs
