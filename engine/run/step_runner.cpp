#include "run/step_runner.h"

#include "run/held_errors.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace vrs {
namespace {

/// Gives a variable another value until the end of the scope.
template <typename T>
class Replacement {
public:
    Replacement(T& variable, T value) : variable_(variable), before_(std::exchange(variable, std::move(value))) {}
    ~Replacement() { variable_ = std::move(before_); }
    Replacement(const Replacement&) = delete;
    Replacement& operator=(const Replacement&) = delete;

private:
    T& variable_;
    T before_;
};

} // namespace

StepRunner::StepRunner(const DeviceInfo& device, const SessionOptions& options, EventStream& events,
                       std::function<void()> heartbeat)
    : events_(events), meter_(events), heartbeat_(std::move(heartbeat)), suspendedSeconds_(clock().suspendedSeconds()),
      executor_(device, options,
                {[this](BatchResult batch) {
                     heartbeat_();
                     if (!trusts(batch.partErrors.test))
                         batch.partErrors = {};
                     // Some drivers lose the card's contents while the computer sleeps.
                     if (!slept())
                         destination_(batch);
                 },
                 [this] { passCheckpoint(); },
                 [this](TallyHealth health) {
                     if (!slept())
                         spoiltTallies_.add(health);
                     else if (health.state >= TallyHealth::Lost)
                         throw StartAgain();
                 }}) {}

bool StepRunner::slept() const {
    return events_.clock().suspendedSeconds() > suspendedSeconds_ + 1;
}

void StepRunner::distrust(const std::string& test) {
    distrusted_.insert(test);
    events_.send(Notice{Notice::TestUnproved, {{"test", test}}});
}

void StepRunner::passCheckpoint() {
    heartbeat_();
    checkpoint_();
}

void StepRunner::withCheckpoint(const Checkpoint& checkpoint, const std::function<void()>& work) {
    const Replacement replacement(checkpoint_, checkpoint);
    work();
}

void StepRunner::repeatUntilWhole(const std::function<void()>& stage) {
    while (true) {
        try {
            stage();
            woke_ = false;
            return uninterrupted([this] { spoiltTallies_.judgeStage(); });
        } catch (const EndRequested&) {
            uninterrupted([this] { spoiltTallies_.judgeStage(); });
            throw;
        } catch (const StartAgain&) {
            // That is what the loop does.
        } catch (const std::exception&) {
            if (!slept())
                throw;
            executor_.discard();
        }
        if (slept()) {
            woke_ = true;
            suspendedSeconds_ = clock().suspendedSeconds();
            events_.send(Notice{Notice::Suspended});
        }
    }
}

void StepRunner::run(const Steps& steps, const Destination& to, const std::optional<Pattern>& leaves,
                     std::uint64_t seed) {
    if (blocksAreReal_)
        return perform(steps, to, seed);
    HeldErrors held(to);
    const Destination holding = std::bind_front(&HeldErrors::add, &held);
    const auto tryBlock = [&] {
        uninterrupted([&] { held.requireFaultOfMemory(*this); });
        blocksAreReal_ = true;
    };
    try {
        try {
            withCheckpoint(
                [&held, outer = checkpoint_] {
                    if (held.isSolidBlock())
                        throw StartAgain();
                    outer();
                },
                [&] { perform(steps, holding, seed); });
            // The last few launches may have met the edge of a wipe, which the rest of the memory would show.
            if (held.any() && !held.isSolidBlock() && leaves && !meter_.hasErrors())
                uninterrupted([&] { perform(Steps{check(*leaves)}, holding, 0); });
            if (held.isSolidBlock())
                throw StartAgain();
        } catch (const Interruption&) {
            if (held.isSolidBlock() && !slept())
                tryBlock();
            throw;
        }
    } catch (const std::exception&) {
        if (!slept() && (blocksAreReal_ || !held.readAsOneValue()))
            held.release();
        throw;
    }
    held.release();
}

std::uint64_t StepRunner::count(const Steps& steps) {
    const auto before = meter_.errorWords();
    run(steps, meter_.destination());
    return meter_.errorWords() - before;
}

BatchResult StepRunner::observe(const Steps& steps) {
    BatchResult sum;
    run(steps, [&](const BatchResult& batch) { sum += batch; });
    return sum;
}

BatchResult StepRunner::observeRaw(const Steps& steps) {
    BatchResult sum;
    perform(
        steps, [&](const BatchResult& batch) { sum += batch; }, 0);
    return sum;
}

void StepRunner::perform(const Steps& steps, const Destination& to, std::uint64_t seed) {
    executor_.drain();
    const Replacement replacement(destination_, to);
    try {
        for (const auto& step : steps)
            if (!slept())
                perform(step, to, seed);
        executor_.drain();
    } catch (const Interruption&) {
        executor_.drain();
        throw;
    } catch (const std::exception&) {
        executor_.salvage();
        throw;
    }
    if (slept())
        throw StartAgain();
}

void StepRunner::perform(const Step& step, const Destination& to, std::uint64_t seed) {
    if (const auto* sweep = std::get_if<Sweep>(&step)) {
        executor_.run(*sweep);
        progress.traffic += estimatedTraffic({step}, executor_.endOffset());
    } else if (const auto* exercise = std::get_if<Exercise>(&step)) {
        executor_.run(*exercise);
    } else if (const auto* transfer = std::get_if<Transfer>(&step)) {
        link_.run(*transfer, to, seed);
    } else if (const auto* heat = std::get_if<Heat>(&step)) {
        heat->gaps.empty() ? heatUp(*heat) : pulse(*heat);
    } else {
        hold(std::get<Wait>(step), seed);
    }
}

void StepRunner::hold(const Wait& wait, std::uint64_t seed) {
    if (wait.seconds <= 0)
        return;
    // The hold counts from when the data has really been written.
    wait.busy ? executor_.drain() : executor_.rest();
    const double end = clock().seconds() + wait.seconds;
    const bool busy = wait.busy && std::ranges::any_of(executor_.buffers(), [&](Range buffer) {
                          return buffer.begin < wait.busy->end && buffer.end > wait.busy->begin;
                      });
    std::uint64_t round = 1;
    auto data = wait.busyData;
    const auto rewrite = [&](const Sweep& next) {
        executor_.run(
            checkAndFill(std::exchange(data, *next.written), *next.written).ordered(next.order).in(*wait.busy));
    };
    for (double now = clock().seconds(); now < end; ++round) {
        passCheckpoint();
        if (busy)
            rewrite(stressInTurn(seed, round));
        else
            clock().sleep(std::min(end - now, 0.05));
        const double passed = clock().seconds() - now;
        now += passed;
        progress.wait += passed;
        if (!busy)
            meter_.addIdle(passed);
    }
    if (busy)
        rewrite(fill(wait.busyData));
}

double StepRunner::secondsToBurn(const Pattern& data, double rounds) {
    Clock wall;
    for (const auto& sweep : {checkAndFill(data, ~data), checkAndFill(~data, data)})
        executor_.run(sweep.burning(static_cast<std::uint32_t>(rounds), scramble(data.key + burns_ / 16)));
    ++burns_;
    executor_.drain();
    return wall.seconds();
}

// The arithmetic is raised until it slows the sweeps a little. The core is then busy all the time, and so is the bus.
void StepRunner::heatUp(const Heat& heat) {
    constexpr double wantedShare = 0.94;
    executor_.drain();
    const double end = clock().seconds() + heat.seconds;
    const double unburdened = secondsToBurn(heat.data, 0);
    for (int pair = 0; pair < 4 || (heat.seconds > 0 && clock().seconds() < end); ++pair) {
        const double share = unburdened / secondsToBurn(heat.data, burnRounds_);
        burnRounds_ = std::clamp(burnRounds_ * (share > 0.98 ? 1.5 : std::max(share / wantedShare, 0.5)), 1.0, 1024.0);
    }
    progress.wait += heat.seconds;
}

// Between bursts a card stays under its power limit and reaches its highest clock, where an undervolt fails too.
void StepRunner::pulse(const Heat& heat) {
    // A burst reads and writes for about 2 ms, so that thousands of them take little of a run.
    const auto pulseBytes =
        std::min(std::bit_floor(std::max(executor_.launchBytes() / 8, 256 * KiB)), executor_.buffers().front().bytes());
    for (auto gap = heat.gaps.begin(); gap != heat.gaps.end();)
        for (const auto& data : {heat.data, ~heat.data}) {
            const auto sweep = checkAndFill(data, ~data).burning(static_cast<std::uint32_t>(burnRounds_), data.key);
            for (auto left : executor_.buffers()) {
                for (; gap != heat.gaps.end() && left.bytes() >= pulseBytes; left.begin += pulseBytes) {
                    hold({*gap++}, 0);
                    executor_.run(sweep.in({left.begin, left.begin + pulseBytes}));
                }
                executor_.run(sweep.in(left));
            }
        }
}

} // namespace vrs
