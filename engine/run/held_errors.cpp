#include "run/held_errors.h"

#include "run/step_runner.h"

#include <utility>

namespace vrs {
namespace {

bool isMostlyWide(const ErrorTotals& totals) {
    return totals.words > 0 && 2 * totals.wideWords >= totals.words;
}

bool isGross(const BatchResult& batch) {
    return (batch.blanketBytes > 0 && 2 * batch.blanketBytes / wordBytes >= batch.errors.totals.words) ||
           batch.partErrors.count * wordBytes >= solidBlockBytes;
}

// The sample may lie at either edge of the block, so the aligned piece around it and both its neighbours are tried.
bool ignoresWrites(StepRunner& runner, std::uint64_t offset, const Pattern& data) {
    const auto piece = offset / solidBlockBytes * solidBlockBytes;
    for (const auto begin : {piece, piece + solidBlockBytes, piece - std::min(piece, solidBlockBytes)}) {
        const Range range{begin, begin + solidBlockBytes};
        const auto errorsAfter = [&](const Pattern& written, const Pattern& expected) {
            return runner.observeRaw({fill(written).in(range), check(expected).in(range)}).errors.totals;
        };
        // Against solid zeros, the totals are simply the bits that were read as ones.
        if (ratio(errorsAfter(~data, ~data).words * wordBytes, solidBlockBytes) > 0.99 &&
            errorsAfter(solid(0), solid(0)) == errorsAfter(solid(~0U), solid(0)))
            return true;
    }
    return false;
}

} // namespace

void HeldErrors::add(const BatchResult& batch) {
    // A wipe would have shown in this batch too.
    if (held_ && !isSolidBlock() && !isGross(batch) && batch.bytesChecked >= solidBlockBytes)
        release();
    if (!held_ && !isGross(batch) && !isMostlyWide(batch.errors.totals))
        return to_(batch);
    (held_ ? *held_ : held_.emplace()) += batch.withoutWork();
    to_({batch.bytesChecked, batch.bytesMoved});
}

void HeldErrors::release() {
    if (held_)
        to_(*std::exchange(held_, std::nullopt));
}

bool HeldErrors::readAsOneValue() const {
    return isSolidBlock() && std::ranges::all_of(held_->errors.samples, [&](const ErrorSample& sample) {
               return sample.actual == held_->errors.samples.front().actual;
           });
}

void HeldErrors::requireFaultOfMemory(StepRunner& runner) {
    const auto data = hashed(held_->errors.totals.words);
    // A fault may need a load on the core, or the very data that failed.
    const unsigned load = runner.executor().hasAllKernels() ? 1 : 0;
    const auto retest = [&](const Pattern& written) {
        return runner.observeRaw(
            {fill(written), checkAndFill(written, written).burning(load), check(written).burning(load)});
    };
    const auto& failed = held_->errors.samples;
    const auto lostValue = failed.empty() ? ~data : solid(failed.front().expected);
    const auto fail = [&](Cause::Code code, std::uint64_t bytes) {
        held_.reset();
        throw DriverFailure(code, {{"bytes", std::min(bytes, totalBytes(runner.executor().buffers()))}});
    };
    // A sweep over a slice of memory takes stripes for a solid block, so it is the count of errors that tells.
    const auto works = [](const BatchResult& result) {
        return result.errors.totals.words * wordBytes < solidBlockBytes / 8;
    };
    // Neither a small block that was read many times, nor flips that piled up during a hold, come from a wipe.
    const auto& totals = held_->errors.totals;
    const bool looksWiped = totals.regions.size() * runner.executor().regionBytes() >= solidBlockBytes &&
                            (isMostlyWide(totals) || readAsOneValue());

    // A driver that has reset the card once often does so again at once, and then spoils a try too.
    const auto bestTry = [&](const Pattern& written) {
        constexpr int tries = 4;
        auto result = retest(written);
        for (int attempt = 1; attempt < tries && !works(result); ++attempt)
            result = retest(written);
        return result;
    };

    const auto now = bestTry(data);
    if (looksWiped && works(now) && works(bestTry(lostValue)))
        fail(Cause::ContentsLost, held_->blanketBytes);
    const auto& samples = now.errors.samples;
    if (now.blanketBytes >= solidBlockBytes && ignoresWrites(runner, samples.at(samples.size() / 2).offset, data))
        fail(Cause::WritesDropped, now.blanketBytes);
}

} // namespace vrs
