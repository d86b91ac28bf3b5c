#include "run/link_test.h"

#include "base/exceptions.h"
#include "opencl/memory_hook.h"
#include "run/step_runner.h"

#include <algorithm>

namespace vrs {
namespace {

std::uint64_t differences(std::span<const std::uint32_t> a, std::span<const std::uint32_t> b, std::uint32_t flip) {
    if (flip == 0 && std::ranges::equal(a, b))
        return 0;
    std::uint32_t count = 0;
    for (std::size_t i = 0; i < a.size(); ++i)
        count += (a[i] ^ b[i]) != flip ? 1 : 0;
    return count;
}

} // namespace

Range LinkTest::prepare(Range range, std::uint64_t seed) {
    const auto [sent, fetched] = runner_.executor().stagingAreas(range.bytes());
    range.end = range.begin + std::min<std::uint64_t>(range.bytes(), sent.size_bytes());
    if (range.begin != prepared_.begin || range.end != prepared_.end) {
        prepared_ = range;
        data_ = hashed(seed);
        sent_ = sent.first(range.bytes() / wordBytes);
        fetched_ = fetched.first(sent_.size());
        data_.write(range.begin, sent_);
    }
    return range;
}

BatchResult LinkTest::sendUp(Range range) {
    const double start = runner_.clock().seconds();
    runner_.executor().upload(range.begin, sent_);
    transferSeconds_ += runner_.clock().seconds() - start;
    return runner_.runAside({check(data_).in(range)});
}

std::uint64_t LinkTest::fetchBack(Range range, std::uint32_t flip) {
    const double start = runner_.clock().seconds();
    runner_.executor().download(range.begin, fetched_);
    transferSeconds_ += runner_.clock().seconds() - start;
    if (auto* hook = runner_.executor().hook())
        hook->afterDownload(fetched_);
    return differences(sent_, fetched_, flip);
}

void LinkTest::run(const Transfer& transfer, std::uint64_t seed) {
    const double start = runner_.clock().seconds();
    transferSeconds_ = 0;
    const auto range = prepare(transfer.range, seed);
    BatchResult result;
    const auto onCard = [&](const Steps& steps) {
        const auto found = runner_.runAside(steps).errors;
        result.errors.totals += found.totals;
        std::ranges::copy(found.samples, std::back_inserter(result.errors.samples));
        return found.totals.words;
    };
    // The sweeps here are only the means, so the work that is counted is the transfers alone.
    runner_.countsWork = false;
    onCard({checkAndFill(transfer.held, ~data_).in(range)});
    for (unsigned round = 0; round < transfer.rounds; ++round) {
        // Each direction carries the opposite of what is there already, so that a transfer that is dropped shows.
        const auto fetch = [&](std::uint32_t flip) {
            const auto wrong = fetchBack(range, flip);
            result.partErrors.count += onCard({check(data_ ^ flip).in(range)}) == 0 ? wrong : 0;
        };
        if (round % 2 == 0)
            fetch(~0U);
        if (const auto found = sendUp(range).errors; found.totals.words > 0) {
            const auto stayed = runner_.runAside({check(data_).in(range)}).errors.totals.words;
            if (onCard({fill(~data_).in(range), fill(data_).in(range), check(data_).in(range)}) == 0 && stayed > 0)
                result.partErrors.count += stayed;
            else if (stayed == 0)
                runner_.count({.errors = found});
        }
        if (round % 2 == 1)
            fetch(0);
        onCard({checkAndFill(data_, round + 1 < transfer.rounds ? ~data_ : transfer.held).in(range)});
    }
    runner_.countsWork = true;
    result.bytesChecked = result.bytesMoved = 2 * range.bytes() * transfer.rounds;
    runner_.meter().addIdle(runner_.clock().seconds() - start - transferSeconds_);
    runner_.count(std::move(result));
}

bool LinkTest::noticesPlantedErrors(Range range) {
    range = prepare(range, 1);
    sent_.back() ^= 1;
    const bool up = sendUp(range).errors.totals.words > 0;
    sent_.back() ^= 1;
    return up && fetchBack(range, 0) > 0;
}

// The evidence needs no kernel, since kernels that were dropped also give counters that make no sense.
std::uint64_t LinkTest::provenErrors() {
    constexpr unsigned rounds = 64;
    auto& executor = runner_.executor();
    const auto withCounters = [&](const auto& work) {
        executor.discard();
        try {
            work();
        } catch (const DriverFailure&) {
            executor.discard();
        }
    };
    withCounters([&] { return executor.buffers().empty() && executor.addBuffer({0, 64 * KiB}); });
    const auto buffer = executor.buffers().at(0);
    const auto bytes = std::min(buffer.bytes() / 2, 256 * KiB);
    std::map<std::uint64_t, unsigned> failuresAt;
    std::uint64_t wrong = 0;
    for (unsigned round = 0; round < rounds; ++round) {
        // The window moves, so that a fault of the link does not stay at one offset as a bad cell does.
        const auto begin = buffer.begin + round * 17 * vectorBytes % bytes;
        std::vector<std::uint32_t> words(bytes / wordBytes);
        (hashed(round / 2) ^ (round % 2 == 0 ? 0U : ~0U)).write(begin, words);
        executor.upload(begin, words);
        const auto back = executor.download({begin, begin + bytes});
        for (std::size_t i = 0; i < words.size(); ++i)
            if (back[i] != words[i]) {
                ++wrong;
                ++failuresAt[begin + i * wordBytes];
            }
    }
    bool memoryFails = std::ranges::any_of(failuresAt, [](const auto& place) { return place.second >= rounds / 4; });
    const Range all{buffer.begin, buffer.begin + 2 * bytes};
    for (unsigned round = 0; round < rounds && wrong > 0 && !memoryFails; ++round)
        withCounters([&] {
            memoryFails =
                runner_.runAside({fill(hashed(round)).in(all), check(hashed(round)).in(all)}).errors.totals.words > 0;
        });
    return memoryFails || wrong < 2 ? 0 : wrong;
}

} // namespace vrs
