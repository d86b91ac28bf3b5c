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

    [[nodiscard]] Pattern data(std::uint64_t branch = 0) const { return hashed(derive(seed, branch)); }
};

/// The presets that run a memory test. `thorough` runs all of them.
enum Presets : unsigned { InThoroughOnly = 0, InQuick = 1, InStandard = 2, InClassic = 4 };

struct MemoryTest {
    const char* id;
    const char* name;
    const char* purpose;
    unsigned presets = InThoroughOnly;
    /// Faults that this test finds on its own, wherever they are. tests/detection holds it to that.
    std::vector<Fault> detects;
    std::function<Steps(const TestContext&)> steps;
};

/// In running order: the likeliest faults come first.
const std::vector<MemoryTest>& catalogue();
/// The part of the catalogue that memtestCL also has.
std::vector<MemoryTest> classicTests();

/// Throws InputError for an unknown id.
const MemoryTest& findTest(std::string_view id);
/// The name to show, also for the self-check and for ids from another version.
std::string testName(const std::string& id);

inline constexpr const char* selfCheckId = "self-check";

/// Writes `kept` everywhere, overwrites all but every twentieth word twice, and checks those that were spared.
Steps moduloRound(const Pattern& kept, unsigned phase);

} // namespace vrs
