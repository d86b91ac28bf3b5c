#include "helpers.h"
#include "preparation/residency.h"

namespace vrs {

TEST(Residency, OwnMemoryIsMuchFasterThanTheLink) {
    const auto exactly = [](double speed) { return FillSpeed(GiB, GiB / speed, 0); };
    EXPECT_TRUE(outrunsLink(17e9, {.linkBytesPerSecond = 3e9}));
    EXPECT_FALSE(outrunsLink(52e9, {.linkBytesPerSecond = 46e9}));
    EXPECT_FALSE(lagsBehind(exactly(28e9), 196e9, {.linkBytesPerSecond = 12e9}));
    EXPECT_TRUE(lagsBehind(exactly(52e9), 3200e9, {.linkBytesPerSecond = 11e9}));
}

TEST(Residency, SlowMemoryOnAWideLinkIsProvedByWhatNoSuchLinkCanDo) {
    const Probe probe{0, 12.5e9, linkCeilingOf({.maxLinkGeneration = 3})};
    EXPECT_TRUE(outrunsLink(20e9, probe));
    EXPECT_FALSE(outrunsLink(17e9, probe));
    EXPECT_FALSE(outrunsLink(20e9, {0, 12.5e9}));
    EXPECT_FALSE(lagsBehind(FillSpeed(GiB, GiB / 21e9, 0), 196e9, probe));
}

// Windows needs up to 16 ms for a round trip, in which a card fills a small buffer thousands of times.
TEST(Residency, ASlowRoundTripNeitherCondemnsNorExcusesASmallBuffer) {
    for (const double roundTrip : {0.0001, 0.001, 0.016}) {
        const Probe probe{roundTrip, 25e9};
        const auto bytes = 16 * MiB * fillsToTime(16 * MiB, probe);
        const auto measured = [&](double speed) {
            return FillSpeed(bytes, static_cast<double>(bytes) / speed + 1.5 * roundTrip, roundTrip);
        };
        EXPECT_TRUE(outrunsLink(measured(500e9).atLeast, probe)) << roundTrip;
        EXPECT_FALSE(lagsBehind(measured(500e9), 500e9, probe)) << roundTrip;
        EXPECT_TRUE(lagsBehind(measured(25e9), 500e9, probe)) << roundTrip;
    }
}

// The round trip was measured while the timer was fine, and every later wait ends a whole tick late.
TEST(Residency, ALateWakeUpNeverCondemnsABufferAndSystemRamIsStillCaught) {
    const Probe probe{0.00005, 25e9};
    for (const double tick : {0.001, 0.016})
        for (auto bytes = 16 * MiB; bytes <= GiB; bytes *= 2)
            for (const double real : {25e9, 300e9, 4000e9}) {
                const auto timed = [&](unsigned fills) {
                    return FillSpeed(bytes * fills, static_cast<double>(bytes * fills) / real + tick, 0.00005);
                };
                const auto keepsUp = [&](FillSpeed speed) { return !lagsBehind(speed, std::max(real, 300e9), probe); };
                EXPECT_EQ(keepsUp(patientSpeed(fillsToTime(bytes, probe), timed, keepsUp)), real > 25e9)
                    << bytes << ' ' << tick << ' ' << real;
            }
}

TEST(Residency, OnlyIterationsBetweenTwoFastTimingsCount) {
    const auto passes = [](std::string_view timings, bool untilStopped) {
        ResidencyLedger ledger;
        for (std::size_t iteration = 0; iteration < timings.size(); ++iteration)
            ledger.note(timings[iteration] == 'F', iteration);
        return !ledger.shortfall(untilStopped);
    };
    for (const auto* timings : {"FF", "FFFsFF", "sFF"})
        EXPECT_TRUE(passes(timings, false)) << timings;
    for (const auto* timings : {"F", "ss", "Fs", "sF", "FFFFs", "FFssssF"})
        EXPECT_FALSE(passes(timings, false)) << timings;
    EXPECT_TRUE(passes("FFs", true));
    EXPECT_FALSE(passes("FsF", true));
}

} // namespace vrs
