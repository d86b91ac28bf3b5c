#include "run/self_check.h"

#include "base/text.h"
#include "kernels/layout.h"
#include "opencl/driver_error.h"

#include <algorithm>
#include <utility>

namespace vrs {
namespace {

/// Runs one checking sweep, and keeps from the record the batches of errors that `suspect` picks.
ErrorsFound checkAside(Executor& executor, WorkMeter& meter, const Sweep& sweep, bool (*suspect)(const ErrorTotals&)) {
    const auto held = std::make_shared<ErrorsFound>();
    // It stays in place if the sweep throws, since batches in flight are still collected after that.
    meter.intercept = [held, suspect](ErrorsFound& errors) {
        if (!suspect(errors.totals))
            return;
        held->totals += errors.totals;
        if (held->samples.size() < maxSamplesPerTest)
            held->samples.insert(held->samples.end(), errors.samples.begin(), errors.samples.end());
        errors = {};
    };
    executor.run(sweep);
    executor.drain();
    meter.intercept = nullptr;
    return *held;
}

// Channels interleave finely, so a dead chip leaves stripes. One solid block of zeros was never written.
void requireWritesArrived(const ErrorTotals& errors, const Executor& executor) {
    const auto regionBytes = executor.regionBytes();
    std::uint64_t longestBytes = 0;
    std::uint64_t runBytes = 0;
    std::uint32_t next = 0;
    for (const auto& [region, words] : errors.regions) {
        const auto bytes = std::min(regionBytes, executor.endOffset() - region * regionBytes);
        const bool whole = ratio(words * wordBytes, bytes) > 0.999;
        runBytes = !whole ? 0 : region == next ? runBytes + bytes : bytes;
        longestBytes = std::max(longestBytes, runBytes);
        next = region + 1;
    }
    if (longestBytes >= MiB / 2 && ratio(errors.zeroWords * wordBytes, longestBytes) > 0.99)
        throw DriverFailure(Cause::WritesDropped, {{"bytes", longestBytes}});
}

// The site is so small that every wrong word in it is sampled, so each read can be held against what is stored.
void findPlantedErrors(Executor& executor, WorkMeter& meter, const Pattern& data, Range site) {
    auto planted = data;
    constexpr std::array flips{0x0000FFFFU, 0xFFFF0000U, 0x01400280U, 0xAAAAAAAAU};
    std::ranges::transform(planted.words, flips, planted.words.begin(), std::bit_xor());
    const Range plantedHalf{site.begin, site.begin + site.bytes() / 2};
    executor.run(fill(planted).in(plantedHalf));
    executor.run(fill(data).in({plantedHalf.end, site.end}));
    const auto found = checkAside(executor, meter, check(data).in(site), [](const ErrorTotals&) { return true; });

    ErrorTotals recounted;
    ErrorsFound real;
    std::uint64_t plantedFound = 0;
    for (auto sample : found.samples) {
        recounted.add(sample, executor.regionBytes());
        if (sample.offset < plantedHalf.end) {
            ++plantedFound;
            sample.expected = planted.at(sample.offset);
        }
        if (sample.actual != sample.expected) {
            real.totals.add(sample, executor.regionBytes());
            real.samples.push_back(sample);
        }
    }
    meter.addErrors(real);
    if (plantedFound != plantedHalf.bytes() / wordBytes || recounted != found.totals)
        throw DriverFailure(Cause::PlantedErrorsMissed);
}

} // namespace

double selfCheck(Executor& executor, WorkMeter& meter, std::uint64_t seed) {
    const auto data = hashed(seed);
    executor.run(fill(data));
    auto zeros =
        checkAside(executor, meter, check(data), [](const ErrorTotals& errors) { return errors.zeroWords > 0; });
    requireWritesArrived(zeros.totals, executor);
    meter.addErrors(std::move(zeros));

    const auto& buffers = executor.buffers();
    const auto copy = moveBlocks(data, std::min(buffers.back().bytes() / 4, MiB), true);
    Clock wall;
    executor.run(copy);
    executor.drain();
    const double copySeconds = wall.seconds();

    constexpr auto siteBytes = kernel::SampledVectorsPerGroup * vectorBytes;
    const auto buffer = buffers[derive(seed, 1) % buffers.size()];
    const auto site = buffer.begin + derive(seed, 2) % (buffer.bytes() / siteBytes) * siteBytes;
    for (const auto& polarity : {data, ~data})
        findPlantedErrors(executor, meter, polarity, {site, site + siteBytes});
    return static_cast<double>(totalBytes(buffers)) / copySeconds;
}

} // namespace vrs
