#include "helpers.h"
#include "opencl/driver_error.h"
#include "opencl/pace.h"
#include "opencl/tally_reader.h"

namespace vrs {
namespace {

/// A batch that checked 1 MiB and found bit 0 raised in the word at offset 64.
struct OneError {
    OneError() {
        ledger.expectReceipts({.token = 7}, 1);
        tally->stripes[0] = {
            .receipt = ledger.receipts[0], .samplesOffered = 1, .samples = {{16, 0, 0, 1, 1, 0}}, .vectorsDone = 5};
        tally->stripes[0].totals[kernel::TotalWords] = tally->stripes[0].totals[kernel::TotalRaised] =
            tally->regionWords[0] = 1;
    }
    BatchLedger ledger{.sweeps = {check(solid(0))}, .vectorsDone = 5, .bytesChecked = MiB, .endOffset = MiB};
    std::unique_ptr<kernel::Tally> tally = std::make_unique<kernel::Tally>();
};

} // namespace

TEST(Tally, AConfirmedErrorStandsWhenTheCountersAreCorrupt) {
    OneError batch;
    EXPECT_FALSE(readTally(*batch.tally, batch.ledger).corrupt);
    batch.tally->stripes[9].totals[kernel::TotalWords] = 0xFFFFFFFF;
    const auto reading = readTally(*batch.tally, batch.ledger);
    EXPECT_TRUE(reading.corrupt);
    EXPECT_EQ(reading.errors.totals.words, 1U);
    EXPECT_EQ(reading.errors.samples.at(0).offset, 64U);
}

TEST(Tally, ASampleThatTheHostCannotConfirmIsNoError) {
    OneError batch;
    batch.tally->stripes[0].samples[0].expected = 5;
    const auto reading = readTally(*batch.tally, batch.ledger);
    EXPECT_TRUE(reading.corrupt);
    EXPECT_EQ(reading.errors.totals.words, 0U);
}

TEST(Tally, WithoutItsReceiptsABatchProvesNothing) {
    OneError batch;
    batch.ledger.expectReceipts({.token = 9}, 1);
    EXPECT_THROW(readTally(*batch.tally, batch.ledger), DriverFailure);
    OneError oneVectorShort;
    ++oneVectorShort.ledger.vectorsDone;
    EXPECT_THROW(readTally(*oneVectorShort.tally, oneVectorShort.ledger), DriverFailure);
}

TEST(Pace, FollowsTheWallClockInBoundedSteps) {
    Pace pace;
    auto batch = [&, now = 0.0](double bytesPerSecond, bool full) mutable {
        pace.add(static_cast<std::uint64_t>(bytesPerSecond / 8), full);
        pace.update(now += 0.125);
        return pace.bytesPerSecond();
    };
    EXPECT_EQ(batch(8e9, true), 1e9);
    EXPECT_EQ(batch(8e9, true), 4e9);
    EXPECT_EQ(batch(8e9, true), 8e9);
    EXPECT_EQ(batch(1e6, false), 8e9);
    EXPECT_EQ(batch(1e6, true), 2e9);
}

} // namespace vrs
