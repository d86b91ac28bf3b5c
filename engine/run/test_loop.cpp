#include "run/test_loop.h"

#include "base/text.h"

#include <algorithm>
#include <cmath>

namespace vrs {

TestLoop::TestLoop(const Plan& plan, Executor& executor, MemoryClaim& memory, WorkMeter& meter, EventStream& events,
                   Heartbeat heartbeat)
    : plan_(plan), executor_(executor), memory_(memory), meter_(meter), events_(events),
      heartbeat_(std::move(heartbeat)), startSeconds_(events.clock().seconds()) {
    for (const auto& id : plan_.tests) {
        const auto& test = findTest(id);
        const auto steps = test.steps(contextFor(test, 1));
        trafficPerIteration_ += estimatedTraffic(steps, executor_.endOffset());
        waitPerIteration_ += waitSeconds(steps);
    }
}

// The seed depends on the test's id and not its place, so that a test repeated alone uses the same data.
TestContext TestLoop::contextFor(const MemoryTest& test, std::uint64_t iteration) const {
    auto seed = derive(plan_.seed, iteration);
    for (const char c : std::string_view(test.id))
        seed = derive(seed, static_cast<unsigned char>(c));
    return {.seed = seed,
            .iteration = iteration,
            .holdSeconds = plan_.holdSeconds,
            .staysBusy = plan_.iterations == 0,
            .endOffset = executor_.endOffset(),
            .largestBufferBytes = executor_.buffers().front().bytes(),
            .smallestBufferBytes = executor_.buffers().back().bytes()};
}

bool TestLoop::timeIsUp() const {
    return plan_.durationSeconds > 0 && iterationsDone_ > 0 && events_.clock().seconds() >= plan_.durationSeconds;
}

void TestLoop::run() {
    double timedBuffersAt = startSeconds_;
    while (!timeIsUp() && (plan_.iterations == 0 || iterationsDone_ < plan_.iterations)) {
        for (const auto& id : plan_.tests)
            while (!runTest(findTest(id), iterationsDone_ + 1))
                events_.send(Notice{Notice::Suspended});
        // Windows can move buffers to system RAM at any time.
        if (iterationsDone_ + 1 == plan_.iterations || events_.clock().seconds() - timedBuffersAt >= 2) {
            memory_.dropSpilledBuffers();
            timedBuffersAt = events_.clock().seconds();
        }
        events_.send(IterationDone{++iterationsDone_});
    }
}

bool TestLoop::runTest(const MemoryTest& test, std::uint64_t iteration) {
    events_.throwIfEndRequested();
    const auto context = contextFor(test, iteration);
    const auto steps = test.steps(context);
    meter_.startTest(test.id, iteration);
    for (const auto& step : steps) {
        if (const auto* sweep = std::get_if<Sweep>(&step)) {
            executor_.run(*sweep);
            trafficDone_ += estimatedTraffic({step}, executor_.endOffset());
        } else {
            hold(std::get<Wait>(step), context.seed);
        }
    }
    executor_.drain();
    const bool valid = !meter_.suspendedSinceStart();
    meter_.endTest(valid);
    return valid;
}

void TestLoop::hold(const Wait& wait, std::uint64_t seed) {
    if (wait.seconds <= 0)
        return;
    // The hold counts from when the data has really been written.
    executor_.drain();
    auto& clock = events_.clock();
    const double end = clock.seconds() + wait.seconds;
    const bool busy = wait.busy && std::ranges::any_of(executor_.buffers(), [&](Range buffer) {
                          return buffer.begin < wait.busy->end && buffer.end > wait.busy->begin;
                      });
    std::uint64_t round = 1;
    const auto data = [&](std::uint64_t branch) { return hashed(derive(seed, branch)); };
    if (busy)
        executor_.run(fill(data(round)).in(*wait.busy));
    for (double now = clock.seconds(); now < end && !timeIsUp(); ++round) {
        events_.throwIfEndRequested();
        if (busy)
            executor_.run(checkAndFill(data(round), data(round + 1)).in(*wait.busy));
        else
            clock.sleep(std::min(end - now, 0.05));
        const double passed = clock.seconds() - now;
        now += passed;
        waitDone_ += passed;
        if (!busy) {
            meter_.addIdle(passed);
            heartbeat_();
        }
    }
}

void TestLoop::estimate(WorkDone& done) const {
    if (plan_.untilStopped() || trafficDone_ == 0)
        return;
    const double now = events_.clock().seconds();
    const double secondsPerByte = (now - startSeconds_ - waitDone_) / trafficDone_;
    const auto iterations = static_cast<double>(std::max<std::uint64_t>(plan_.iterations, 1));
    const double workLeft = std::max(iterations * trafficPerIteration_ - trafficDone_, 0.0) * secondsPerByte +
                            std::max(iterations * waitPerIteration_ - waitDone_, 0.0);
    const double left = std::max({workLeft, plan_.durationSeconds - now, 0.0});
    done.secondsLeft = std::round(left * 10) / 10;
    done.progress = std::round(now / std::max(now + left, 1e-9) * 1000) / 1000;
}

} // namespace vrs
