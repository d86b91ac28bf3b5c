#include "diagnosis/channels.h"

#include "helpers.h"

#include <random>

namespace vrs {
namespace {

struct ScriptedCard {
    std::uint64_t channels = 40;
    double contention = 1.9;
    double jitter = 0.02;
    /// The share of timings that other work on the card stretches.
    double interrupted = 0;
    /// The share of offsets that all fall to channel 0.
    double lopsided = 0;
    bool shuffles = false;
    std::mt19937_64 random{1};

    [[nodiscard]] std::uint64_t channelOf(std::uint64_t offset) const {
        return ratio(derive(2, offset / 256) % 1000, 1000) < lopsided
                   ? 0
                   : derive(shuffles ? calls / 60 : 1, offset / 256) % channels;
    }

    /// Places in the first `inChannels` channels.
    std::vector<std::uint64_t> locate(std::size_t count, std::uint64_t inChannels) {
        Offsets others(768);
        std::ranges::generate(others, [&] { return random() % (80 * GiB); });
        Offsets places;
        while (places.size() < count)
            if (const auto offset = random() % (80 * GiB); channelOf(offset) < inChannels)
                places.push_back(offset);
        return countByChannel(others, places, [this](std::uint64_t offset, const Offsets& with) {
            ++calls;
            std::vector<double> times;
            for (const auto other : with) {
                const double noise = 1 + jitter * (ratio(random() % 2001, 1000) - 1);
                times.push_back(44 * (channelOf(other) == channelOf(offset) ? contention : 1) * noise +
                                (ratio(random() % 1000, 1000) < interrupted ? 200 : 0));
            }
            return times;
        });
    }

    std::uint64_t calls = 0;
};

} // namespace

TEST(MemoryChannels, SixPlacesInOneChannelAreLocatedAndRandomOnesAreNot) {
    for (ScriptedCard card : {ScriptedCard{}, {.channels = 47, .jitter = 0.12, .interrupted = 0.03}, {.channels = 16}})
        for (int run = 0; run < 3; ++run) {
            const auto located = card.locate(6, 1);
            ASSERT_EQ(located.size(), card.channels);
            EXPECT_EQ(concentrationOf(located).value_or(Concentration{}).channels, 1U);
            EXPECT_FALSE(concentrationOf(card.locate(6, card.channels)));
        }
}

TEST(MemoryChannels, ManyPlacesShowOneChipOrNone) {
    ScriptedCard card;
    const auto oneChip = card.locate(214, 2);
    EXPECT_EQ(concentrationOf(oneChip).value().places, 214U);
    EXPECT_FALSE(spreadOf(oneChip));
    EXPECT_TRUE(spreadOf(card.locate(214, 40)));
    EXPECT_NEAR(concentrationOf(
                    {3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0})
                    .value()
                    .chance,
                1.0 / 1024, 1e-9);
}

TEST(MemoryChannels, NothingIsSaidWhereTheMethodFails) {
    for (ScriptedCard card : {ScriptedCard{.contention = 1},
                              {.contention = 1, .jitter = 0.6},
                              {.jitter = 0.6},
                              {.interrupted = 0.4},
                              {.lopsided = 0.2},
                              {.shuffles = true},
                              {.channels = 2}})
        EXPECT_TRUE(card.locate(6, 1).empty());
}

} // namespace vrs
