#pragma once

#include "memtests/pattern.h"

#include <limits>
#include <variant>
#include <vector>

namespace vrs {

/// Logical offsets, in whole 16-byte vectors.
struct Range {
    std::uint64_t begin = 0;
    std::uint64_t end = std::numeric_limits<std::uint64_t>::max();
    [[nodiscard]] std::uint64_t bytes() const { return end - begin; }
};

std::uint64_t totalBytes(const std::vector<Range>& ranges);
/// An offset within the ranges, picked by `random`, that is a multiple of `alignment`.
std::uint64_t offsetWithin(const std::vector<Range>& ranges, std::uint64_t random, std::uint64_t alignment);

/// Which words of a range a sweep touches, by word address.
struct Selection {
    enum class Kind { Masked, Twentieth, AllButTwentieth };
    Kind kind = Kind::Masked;
    std::uint64_t mask = 0; // One run of adjacent bits.
    std::uint64_t value = 0;

    [[nodiscard]] bool includes(std::uint64_t offset) const;
};

/// The words whose address has `value` in the `bitCount` bits from `lowBit` up.
Selection slice(unsigned lowBit, unsigned bitCount, std::uint64_t value);
Selection everyTwentieth(unsigned phase);
Selection allButEveryTwentieth(unsigned phase);

/// Ascending and descending order launches. Nothing orders the work-items within one.
enum class Order { Ascending, Descending, Scattered };

struct Logic {
    unsigned cycles = 1;
    bool inLocalMemory = false;
};

/// How many vectors are written from the result of one calculation of a logic test.
inline constexpr std::uint32_t vectorsPerCalculation = 256;

/// One pass over memory that checks each word, writes it, or does both.
struct Sweep {
    std::optional<Pattern> expected;
    std::optional<Pattern> written;
    Selection words;
    Range range;
    Order order = Order::Ascending;
    std::uint64_t moveBytes = 0;
    std::optional<Logic> logic;
    /// If not 0, each work-item also does so many rounds of arithmetic.
    std::uint32_t burnRounds = 0;
    std::uint32_t burnKey = 0;
    /// If not 0, one bit for each byte of a word that is stored. The other bytes must hold `written` already.
    std::uint32_t narrowBytes = 0;

    [[nodiscard]] Sweep on(Selection selection) const;
    [[nodiscard]] Sweep in(Range within) const;
    [[nodiscard]] Sweep ordered(Order direction) const;
    /// For a sweep that checks.
    [[nodiscard]] Sweep burning(std::uint32_t rounds, std::uint32_t key = 0) const;
};

/// Leaves memory alone for a while, apart from `busy`, which is tested meanwhile.
struct Wait {
    double seconds = 0;
    std::optional<Range> busy;
    /// What `busy` holds before and after.
    Pattern busyData;
};

/// Work for one part of the GPU itself, on every compute unit.
struct Exercise {
    /// Burn is the arithmetic of Heat alone, for the self-check.
    enum Kind { Cache, LocalMemory, Arithmetic, Burn, MatrixOfHalves, MatrixOfBytes };
    /// The catalogue's test of each kind.
    static constexpr std::array testIds{"cache", "local-memory", "arithmetic", "arithmetic", "matrix", "matrix"};
    Kind kind = Cache;
    /// Hashed. The cache's `range`, which is a power of two in size, must hold it.
    Pattern data;
    Range range;
    /// Makes every comparison fail, for the self-check.
    bool planted = false;
    /// How long the arithmetic and the matrix units work in one launch.
    std::uint32_t rounds = 1;
};

/// What the exercises need to know of a device. It is measured, and 0 stands for a part that the device lacks.
struct ExerciseSizes {
    /// How much stays in the cache.
    std::uint64_t cacheBytes = 0;
    std::uint32_t arithmeticRounds = 16;
    std::uint32_t matrixRounds = 0;
};

/// Sends data to `range` and fetches it back, so many times. The range holds `held` before and after.
struct Transfer {
    Range range;
    Pattern held;
    unsigned rounds = 0;
};

/// Inverts all memory, which holds `data` before and after, with as much arithmetic as the bus leaves time for.
struct Heat {
    Pattern data;
    /// It takes a few sweeps in any case.
    double seconds = 0;
    /// If there are any, it works in short bursts instead, and is idle for so many seconds before each.
    std::vector<double> gaps;
};

using Step = std::variant<Sweep, Wait, Exercise, Transfer, Heat>;
using Steps = std::vector<Step>;

Sweep fill(const Pattern& data);
Sweep check(const Pattern& data);
Sweep checkAndFill(const Pattern& expected, const Pattern& written);
/// Checks the lower or upper block of each pair and writes its data to the other. What was read wrongly is counted
/// where it was read and written correctly, so that an error is never blamed on its destination.
Sweep moveBlocks(const Pattern& data, std::uint64_t blockBytes, bool upwards);
/// Inverts one byte, or one aligned pair, of each word of `data`, with stores of just that width.
Sweep invertNarrowly(const Pattern& data, unsigned firstByte, unsigned bytes);
/// Writes hashed `data`, spoiled by any slip of the arithmetic units.
Sweep compute(const Pattern& data, Logic logic);

/// The fills that the busy memory of a Wait goes through: hashed data, bus stress and scattered order.
Sweep stressInTurn(std::uint64_t seed, std::uint64_t round);

/// Writes and checks each pattern in turn; each check is fused with the next write.
Steps rounds(const std::vector<Pattern>& patterns, Order order = Order::Ascending);
/// What all memory holds after the steps of a memory test.
std::optional<Pattern> contentsAfter(const Steps& steps, std::optional<Pattern> before);

Steps operator+(Steps first, const Steps& second);

/// About how long the steps take, as bytes of bus traffic. For progress only: results count real launches.
double estimatedTraffic(const Steps& steps, std::uint64_t memoryBytes);
double waitSeconds(const Steps& steps);

} // namespace vrs
