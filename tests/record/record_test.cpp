#include "helpers.h"

namespace vrs {

TEST(Verdicts, OnlyACompletedRunWithoutErrorsPasses) {
    const std::map<Ending, int> exitCodes{
        {Ending::Completed, 0},    {Ending::CouldNotStart, 2},  {Ending::Missing, 2},    {Ending::Running, 3},
        {Ending::Stopped, 3},      {Ending::StoppedAtError, 3}, {Ending::TooHot, 3},     {Ending::TooLittleMemory, 3},
        {Ending::DeviceFailed, 4}, {Ending::Hung, 4},           {Ending::Interrupted, 2}};
    ASSERT_EQ(exitCodes.size(), endingIds.size());
    for (const auto& [ending, exitCode] : exitCodes) {
        RunRecord record;
        record.end.ending = ending;
        EXPECT_EQ(static_cast<int>(assess(record).verdict), exitCode) << endingId(ending);
        record.errors.words = 1;
        EXPECT_EQ(assess(record).verdict, Verdict::ErrorsFound);
    }
}

TEST(Record, AnErrorIsNewOnlyIfItHasANewWrongByte) {
    SeenErrors seen;
    EXPECT_TRUE(seen.add({64, 0x11223344, 0x11223345}));
    EXPECT_FALSE(seen.add({64, 0x11223344, 0x11223345}));
    EXPECT_FALSE(seen.add({64, 0xEE223344, 0xEE223345}));
    EXPECT_TRUE(seen.add({64, 0x11223344, 0x10223345}));
    EXPECT_TRUE(seen.add({64, 0x112233BA, 0x112233BB}));
    EXPECT_TRUE(seen.add({68, 0x11223344, 0x11223345}));
}

TEST(Record, AStalledDriverAddsNoTimeTested) {
    RunRecord record;
    for (const auto& event : std::vector<Event>{{0, Stalled{10}},
                                                {0, Stalled{0}},
                                                {4, Stalled{3}},
                                                {13, Stalled{12}},
                                                {13.5, Stalled{0}},
                                                {14, RunEnded{Ending::Completed}}})
        record.apply(event);
    EXPECT_EQ(record.secondsTested(), 2);
}

TEST(Record, ThreeDaysStayBoundedAndKeepTotalsAndSpikes) {
    // The spike falls into the first test of an iteration, whose bandwidth is shown.
    const auto spikeAt = 1500 * 3 * static_cast<double>(planFor("standard").tests.size());
    const auto record = recordOf(SyntheticRun{.seconds = 72 * 3600, .secondsPerTest = 3, .spikeAt = spikeAt});
    EXPECT_LE(record.rows.size(), maxRows);
    EXPECT_LE(record.timeline.size(), maxTimelinePoints);
    EXPECT_GT(record.iterationsPerRow, 1U);

    Work inRows;
    std::uint64_t errorsInRows = 0;
    for (const auto& row : record.rows) {
        inRows += row.work;
        errorsInRows += row.errorWords;
    }
    const auto extremes = record.extremes();
    EXPECT_EQ(inRows.bytesChecked, record.work.bytesChecked);
    EXPECT_EQ(extremes.work.bytesChecked, record.work.bytesChecked);
    EXPECT_EQ(errorsInRows, 1000U);
    EXPECT_EQ(extremes.errorWords, 1000U);
    EXPECT_EQ(extremes.sensors.coreCelsius, 91);
    EXPECT_NEAR(extremes.slowestBytesPerSecond.value_or(0), 50e9, 1e6);
}

TEST(Record, TheWarningOfCorrectedErrorsHasTheRecordsOwnCount) {
    RunRecord record;
    for (const std::uint64_t count : {5, 0, 3})
        record.apply({0, SensorReading{.eccCorrected = count}});
    EXPECT_EQ(record.eccCorrected, 3U);
    EXPECT_EQ(record.notices, (std::vector<Notice>{{Notice::EccCorrected, {{"count", 3}}}}));
}

TEST(Record, OnlyARiseOfTheEccCounterDuringTheRunIsAnError) {
    RunRecord record;
    for (const std::optional<std::uint64_t> count : {std::optional(7), std::optional(7), std::optional(0)})
        record.apply({0, SensorReading{.eccUncorrected = count}});
    EXPECT_EQ(record.errorCount(), 0U);
    record.apply({0, SensorReading{}});
    record.apply({0, SensorReading{.eccUncorrected = 2}});
    EXPECT_EQ(record.errorCount(), 2U);
}

} // namespace vrs
