#pragma once

#include "memtests/fault.h"
#include "memtests/steps.h"

#include <functional>
#include <string>

namespace vrs {

/// What one run of one memory test may depend on.
struct TestContext {
    std::uint64_t seed = 0;
    std::uint64_t iteration = 1;
    double holdSeconds = 0;
    /// Whether the card should work on through a hold.
    bool staysBusy = false;
    std::uint64_t endOffset = 0;
    std::uint64_t largestBufferBytes = 0;
    std::uint64_t smallestBufferBytes = 0;
    /// What all memory holds when the test begins.
    Pattern held;
    /// Overwrite memory without checking it first, as memtestCL does.
    bool classic = false;
    /// Grows by one with each iteration, from a start that the seed picks.
    std::uint64_t turn = 0;
    /// The start of the first buffer.
    std::uint64_t firstOffset = 0;
    ExerciseSizes exercises;
    /// For a test with a period: how much of the run this turn is to stand for.
    double turnSeconds = 0;

    [[nodiscard]] Pattern data(std::uint64_t branch = 0) const { return hashed(derive(seed, branch)); }
};

/// The presets that run a memory test. `thorough` runs all of them.
enum Presets : unsigned {
    InThoroughOnly = 0,
    InQuick = 1,
    InStandard = 2,
    InClassic = 4,
    InCheck = 8,
    InTune = 16,
    InCrashes = 32
};

/// What a test tries, and so what its errors point at.
enum class Part { Memory, Link, Cache, Core };
inline constexpr std::array<const char*, 4> partIds{"memory", "link", "cache", "core"};

/// What a test asks of the card and its power supply, the gentlest first.
enum class Load { Link, Memory, Core, Both, Pulses };
inline constexpr std::array loadIds{"link", "memory", "core", "both", "steps"};
inline const char* loadId(Load load) {
    return loadIds.at(static_cast<std::size_t>(load));
}

enum class Tempo {
    /// Runs within a tenth of the speed of the bus, so its bandwidth can stand for the card's.
    Steady,
    Uneven,
    /// Leaves the bus idle much of the time. Its faults do not come and go, so later iterations seldom run it.
    Slow
};

struct MemoryTest {
    const char* id;
    const char* name;
    const char* purpose;
    unsigned presets = InThoroughOnly;
    /// Faults that this test finds on its own, wherever they are. tests/detection holds it to that.
    std::vector<Fault> detects;
    /// A fill of all memory at the start is turned into a check and rewrite by stepsFor. No other step may overwrite a
    /// word that has not just been checked, and the last sweep's data must be what all memory is left with. No steps
    /// means that the device does not support the test.
    std::function<Steps(const TestContext&)> steps;
    Tempo tempo = Tempo::Uneven;
    Part part = Part::Memory;
    /// After its first iteration, a timed run repeats this test until it has had this share of the time.
    double leastShare = 0;
    /// If not 0, a timed run also gives this test a turn in each period of so many seconds.
    double periodSeconds = 0;
    /// It tries only a small part of the memory, so alone it proves little.
    bool triesLittle = false;

    [[nodiscard]] Steps stepsFor(const TestContext& context) const;
};

/// In running order: the likeliest faults come first, and no two long tests that are not steady are adjacent.
const std::vector<MemoryTest>& catalogue();
/// The part of the catalogue that memtestCL also has.
std::vector<MemoryTest> classicTests();
/// The tests of the link, the cache and the core, and of the memory under heat and under steps of load.
std::vector<MemoryTest> partTests();
/// Null for the self-check, and for an id from another version.
const MemoryTest* testWithId(std::string_view id);

/// Throws InputError for an unknown id.
const MemoryTest& findTest(std::string_view id);
/// The name to show, also for the self-check and for ids from another version.
std::string testName(const std::string& id);

/// The self-check, and an id from another version, count as loads of the memory.
Load loadOf(std::string_view test);

/// How much the link test uses at the start of a buffer of this size.
std::uint64_t linkTestBytes(std::uint64_t bufferBytes);

inline constexpr const char* heatId = "heat";
inline constexpr const char* loadPulsesId = "load-pulses";
inline constexpr const char* selfCheckId = "self-check";
/// Stands in place of a test for wrong words in the tally.
inline constexpr const char* countersId = "counters";

/// Writes `kept` everywhere, overwrites all but every twentieth word twice, and checks those that were spared.
Steps moduloRound(const Pattern& before, const Pattern& kept, unsigned phase, bool classic);

} // namespace vrs
