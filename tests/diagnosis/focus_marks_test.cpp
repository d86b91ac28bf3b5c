#include "helpers.h"
#include "wording/facts.h"

#include <random>

namespace vrs {
namespace {

/// Sixteen chips, each for ten seconds. Errors come at random, at `rate` a second but for the share left at one chip.
std::string conclusionOf(double rate, int badChip, double shareLeft, unsigned seed, int warmAfterTicks = 44) {
    std::mt19937 random(seed);
    RunRecord record;
    for (int tick = 1; tick <= 17 * 40; ++tick) {
        const int chip = tick / 40;
        // The cold takes two seconds to arrive, and mostly leaves a second after the next mark.
        const bool cold = tick >= badChip * 40 + 8 && tick < badChip * 40 + warmAfterTicks;
        const int errors = std::poisson_distribution<int>(std::max(rate * (cold ? shareLeft : 1) / 4, 1e-9))(random);
        record.apply({0, FocusTick{.seconds = tick / 4.0, .errorsPerSecond = 4.0 * errors}});
        if (tick % 40 == 0 && chip <= 16)
            record.apply({0, StepMarked{fmt::format("chip {}", chip)}});
    }
    return marksText(assess(record));
}

} // namespace

TEST(FocusMarks, NameTheChipOnlyWhereTheErrorsClearlyStoppedOrFell) {
    for (unsigned seed = 0; seed < 40; ++seed) {
        const int chip = 1 + static_cast<int>(seed % 16);
        EXPECT_EQ(conclusionOf(200, chip, 0, seed), fmt::format("Errors stopped at chip {}", chip));
        EXPECT_EQ(conclusionOf(200, chip, 0, seed, 28), fmt::format("Errors stopped at chip {}", chip));
        EXPECT_EQ(conclusionOf(5000, chip, 0.1, seed), fmt::format("Errors fell at chip {}", chip));
        for (const double rate : {0.2, 1.0, 3.0, 10.0, 5000.0})
            EXPECT_EQ(conclusionOf(rate, chip, 0.8, seed), "") << rate << ' ' << seed;
    }
}

} // namespace vrs
