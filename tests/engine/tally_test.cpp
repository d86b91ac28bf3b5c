#include "opencl/pace.h"
#include "opencl/session.h"
#include "opencl/tally_copies.h"
#include "opencl/tally_reader.h"
#include "rig.h"

namespace vrs {
namespace {

using Words = std::vector<std::uint32_t>;

/// Keeps the tally that the real kernels make of one batch, in which every hundredth vector is wrong.
struct RealBatch : MemoryHook {
    explicit RealBatch(bool withCopies) {
        Rig rig({{0, 64 * KiB}}, {.hook = std::shared_ptr<MemoryHook>(this, [](auto*) {})});
        if (withCopies)
            rig.executor().keepCopiesOfTally();
        rig.run({fill(hashed(1))});
        truth = rig.run({check(hashed(1))}).errors;
        // What the host knows is taken from the undamaged tally, which the run above has proved.
        const auto counters = decodeTally(std::span(fetched).first(kernel::TallyWords), {}).counters;
        std::ranges::transform(counters.stripes, ledger.receipts.begin(), &kernel::Stripe::receipt);
    }
    [[nodiscard]] std::string source() const override {
        return hookWith("return readLanes(memory.data, index, lanes) ^ (index % 100 == 0 ? 5 : 0);")->source();
    }
    void beforeFetchingTally(Session& session, std::size_t bytes) override {
        fetched.resize(bytes / wordBytes);
        session.queue.enqueueReadBuffer(session.tally, CL_TRUE, 0, bytes, fetched.data());
    }

    Words fetched;
    ErrorsFound truth;
    BatchLedger ledger{
        .sweeps = {check(hashed(1))}, .vectorsDone = 4 * KiB, .bytesChecked = 64 * KiB, .endOffset = 64 * KiB};
};

} // namespace

TEST(Tally, NoWrongBitInOneCopyGoesUnnoticedOrLooksLikeMissingWork) {
    RealBatch batch(false);
    ASSERT_EQ(batch.truth.totals.words, 4 * 41U);
    ASSERT_EQ(readTally(batch.fetched, batch.ledger).health.state, TallyHealth::Whole);
    for (std::size_t word = 0; word < batch.fetched.size(); word += word < 512 ? 1 : 7) {
        const auto bit = 1U << derive(1, word) % 32;
        batch.fetched[word] ^= bit;
        const auto reading = readTally(batch.fetched, batch.ledger);
        ASSERT_EQ(reading.health.state, TallyHealth::Lost) << word;
        ASSERT_EQ(reading.bytesChecked + reading.errors.totals.words, 0U);
        batch.fetched[word] ^= bit;
    }
    EXPECT_EQ(readTally(Words(kernel::TallyWords), batch.ledger).health.state, TallyHealth::Wiped);
}

TEST(Tally, CopiesKeepTheCountsExactThoughEveryOtherStripeOfMemoryIsBad) {
    const RealBatch batch(true);
    const std::vector<std::function<std::uint32_t(std::uint32_t)>> faults{[](auto) { return 0U; },
                                                                          [](auto) { return ~0U; },
                                                                          [](auto word) { return word | 0x80000000U; },
                                                                          [](auto word) { return word & ~0x10001U; },
                                                                          [](auto word) { return word ^ 0xFF000000U; },
                                                                          scramble};
    for (const auto& fault : faults)
        for (const std::size_t stripeWords : {64U, 1024U}) {
            auto spoilt = batch.fetched;
            for (std::size_t word = 0; word < spoilt.size(); ++word)
                spoilt[word] = word / stripeWords % 2 == 0 ? fault(spoilt[word]) : spoilt[word];
            const auto reading = readTally(spoilt, batch.ledger);
            ASSERT_EQ(reading.health.state, TallyHealth::Mended);
            EXPECT_EQ(reading.errors.totals, batch.truth.totals);
            EXPECT_GE(reading.errors.samples.size(), batch.truth.samples.size() * 9 / 10);
        }
}

TEST(Tally, WithoutItsReceiptsABatchProvesNothing) {
    for (const bool withCopies : {false, true}) {
        const RealBatch batch(withCopies);
        auto oneLaunchShort = batch.ledger;
        oneLaunchShort.expectReceipts({.token = 9}, 1);
        EXPECT_THROW(readTally(batch.fetched, oneLaunchShort), DriverFailure);
        auto oneVectorShort = batch.ledger;
        ++oneVectorShort.vectorsDone;
        EXPECT_THROW(readTally(batch.fetched, oneVectorShort), DriverFailure);
    }
}

TEST(Tally, ASampleThatTheHostCannotConfirmIsNoError) {
    RealBatch batch(true);
    batch.ledger.sweeps = {check(hashed(2))};
    const auto reading = readTally(batch.fetched, batch.ledger);
    EXPECT_EQ(reading.health.state, TallyHealth::Lost);
    EXPECT_EQ(reading.errors.totals.words, 0U);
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
