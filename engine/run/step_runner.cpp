#include "run/step_runner.h"

#include <algorithm>
#include <utility>

namespace vrs {
namespace {

void merge(BatchResult& sum, const BatchResult& batch) {
    sum.bytesChecked += batch.bytesChecked;
    sum.bytesMoved += batch.bytesMoved;
    sum.blanketBytes += batch.blanketBytes;
    sum.errors.totals += batch.errors.totals;
    sum.partErrors += batch.partErrors;
    sum.exerciseChecks += batch.exerciseChecks;
    if (sum.errors.samples.size() < maxSamplesPerRun)
        std::ranges::copy(batch.errors.samples, std::back_inserter(sum.errors.samples));
}

bool isMostlyBlanket(const BatchResult& batch) {
    return batch.blanketBytes > 0 && 2 * batch.blanketBytes / wordBytes >= batch.errors.totals.words;
}

bool readsOneValue(const std::vector<ErrorSample>& samples) {
    return std::ranges::all_of(samples, [&](const auto& sample) { return sample.actual == samples.front().actual; });
}

// Neither a small block that was read many times, nor flips that piled up during a hold, come from a wipe.
bool looksWiped(const BatchResult& held, std::uint64_t regionBytes) {
    const auto& [totals, samples] = held.errors;
    return totals.regions.size() * regionBytes >= solidBlockBytes &&
           (2 * totals.wideWords >= totals.words || readsOneValue(samples));
}

} // namespace

StepRunner::StepRunner(const DeviceInfo& device, const SessionOptions& options, WorkMeter& meter, Clock& clock,
                       std::function<void()> heartbeat)
    : meter_(meter), clock_(clock), heartbeat_(std::move(heartbeat)),
      executor_(device, options,
                {[this](BatchResult batch) { count(std::move(batch)); },
                 [this] {
                     heartbeat_();
                     throwIfMustEnd();
                 }}) {}

void StepRunner::throwIfMustEnd() const {
    if (mustEnd && mustEnd())
        throw EndRequested();
}

void StepRunner::count(BatchResult batch) {
    heartbeat_();
    if (!aside_ && !held_ && !blanketsAreReal_ && isMostlyBlanket(batch))
        held_.emplace();
    if (aside_ && onAside)
        onAside(batch);
    if (aside_ || held_)
        merge(aside_ ? *aside_ : *held_, batch);
    else
        meter_.addErrors(std::move(batch.errors));
    if (!aside_)
        meter_.addErrors(batch.partErrors);
    if (countsWork)
        meter_.addWork(batch);
}

void StepRunner::run(const Steps& steps, std::uint64_t seed) {
    const auto before = std::exchange(contents, std::nullopt);
    perform(steps, seed);
    contents = contentsAfter(steps, before);
    judgeHeldErrors();
}

// If this throws, aside_ stays set, so that the batches still in flight are not counted either.
BatchResult StepRunner::runAside(const Steps& steps) {
    contents.reset();
    executor_.drain();
    auto outer = std::exchange(aside_, BatchResult());
    perform(steps, 0);
    return *std::exchange(aside_, std::move(outer));
}

void StepRunner::finishInFlight() {
    mustEnd = nullptr;
    executor_.drain();
    countsWork = true;
    aside_.reset();
    judgeHeldErrors();
}

// A large block that read as one value just before the device failed was wiped by that failure.
void StepRunner::salvage() {
    executor_.salvage();
    if (auto held = std::exchange(held_, std::nullopt);
        held && (held->blanketBytes < solidBlockBytes || !readsOneValue(held->errors.samples)))
        meter_.addErrors(std::move(held->errors));
}

void StepRunner::perform(const Steps& steps, std::uint64_t seed) {
    for (const auto& step : steps) {
        if (const auto* sweep = std::get_if<Sweep>(&step)) {
            executor_.run(*sweep);
            trafficDone += aside_ ? 0 : estimatedTraffic({step}, executor_.endOffset());
        } else if (const auto* exercise = std::get_if<Exercise>(&step)) {
            executor_.run(*exercise);
        } else if (const auto* transfer = std::get_if<Transfer>(&step)) {
            link_.run(*transfer, seed);
        } else if (const auto* heat = std::get_if<Heat>(&step)) {
            heatUp(*heat);
        } else {
            hold(std::get<Wait>(step), seed);
        }
    }
    executor_.drain();
}

void StepRunner::hold(const Wait& wait, std::uint64_t seed) {
    if (wait.seconds <= 0)
        return;
    // The hold counts from when the data has really been written.
    executor_.drain();
    const double end = clock_.seconds() + wait.seconds;
    const bool busy = wait.busy && std::ranges::any_of(executor_.buffers(), [&](Range buffer) {
                          return buffer.begin < wait.busy->end && buffer.end > wait.busy->begin;
                      });
    std::uint64_t round = 1;
    auto data = wait.busyData;
    const auto rewrite = [&](const Pattern& next) {
        executor_.run(checkAndFill(std::exchange(data, next), next).in(*wait.busy));
    };
    for (double now = clock_.seconds(); now < end; ++round) {
        throwIfMustEnd();
        if (busy)
            rewrite(hashed(derive(seed, round)));
        else
            clock_.sleep(std::min(end - now, 0.05));
        const double passed = clock_.seconds() - now;
        now += passed;
        waitDone += aside_ ? 0 : passed;
        if (!busy) {
            meter_.addIdle(passed);
            heartbeat_();
        }
    }
    if (busy)
        rewrite(wait.busyData);
}

// The arithmetic is raised until it slows the sweeps a little. The core is then busy all the time, and so is the bus.
void StepRunner::heatUp(const Heat& heat) {
    constexpr double wantedShare = 0.9;
    const auto secondsWith = [&](double rounds) {
        Clock wall;
        for (auto sweep : {checkAndFill(heat.data, ~heat.data), checkAndFill(~heat.data, heat.data)}) {
            sweep.burnRounds = static_cast<std::uint32_t>(rounds);
            executor_.run(sweep);
        }
        executor_.drain();
        return wall.seconds();
    };
    executor_.drain();
    const double end = clock_.seconds() + heat.seconds;
    const double unburdened = secondsWith(0);
    for (int pair = 0; pair < 4 || (heat.seconds > 0 && clock_.seconds() < end); ++pair) {
        const double share = unburdened / secondsWith(burnRounds_);
        burnRounds_ = std::clamp(burnRounds_ * (share > 0.98 ? 1.5 : std::max(share / wantedShare, 0.5)), 1.0, 4096.0);
    }
    waitDone += aside_ ? 0 : heat.seconds;
}

// Writes and checks all memory again. A block that works now was wiped once, and one that reads the same whatever is
// written never got the data. Neither says that a memory chip is bad; anything else does.
void StepRunner::judgeHeldErrors() {
    if (!held_)
        return;
    if (held_->blanketBytes >= solidBlockBytes && !meter_.suspendedSinceStart()) {
        const auto data = hashed(held_->errors.totals.words);
        const auto now = runAside({fill(data), check(data)});
        const auto fail = [&](Cause::Code code, std::uint64_t bytes) {
            held_.reset();
            throw DriverFailure(code, {{"bytes", std::min(bytes, totalBytes(executor_.buffers()))}});
        };
        // A sweep over a slice of memory takes stripes for a solid block, so it is the count of errors that tells.
        const auto works = [](const BatchResult& retest) {
            return retest.errors.totals.words * wordBytes < solidBlockBytes / 8;
        };
        if (looksWiped(*held_, executor_.regionBytes()) && works(now) && works(runAside({fill(~data), check(~data)})))
            fail(Cause::ContentsLost, held_->blanketBytes);
        const auto& samples = now.errors.samples;
        if (now.blanketBytes >= solidBlockBytes && ignoresWrites(samples.at(samples.size() / 2).offset, data))
            fail(Cause::WritesDropped, now.blanketBytes);
        blanketsAreReal_ = true;
    }
    meter_.addErrors(std::exchange(held_, std::nullopt)->errors);
}

// The sample may lie at either edge of the block, so the aligned piece around it and both its neighbours are tried.
bool StepRunner::ignoresWrites(std::uint64_t offset, const Pattern& data) {
    const auto piece = offset / solidBlockBytes * solidBlockBytes;
    for (const auto begin : {piece, piece + solidBlockBytes, piece - std::min(piece, solidBlockBytes)}) {
        const Range range{begin, begin + solidBlockBytes};
        // Against solid zeros, the totals are simply the bits that were read as ones.
        const auto bitsReadAfter = [&](const Pattern& written) {
            return runAside({fill(written).in(range), check(solid(0)).in(range)}).errors.totals;
        };
        const auto wrongWords = runAside({fill(~data).in(range), check(~data).in(range)}).errors.totals.words;
        if (ratio(wrongWords * wordBytes, solidBlockBytes) > 0.99 &&
            bitsReadAfter(solid(0)) == bitsReadAfter(solid(~0U)))
            return true;
    }
    return false;
}

} // namespace vrs
