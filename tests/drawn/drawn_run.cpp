#include "drawn_run.h"

#include "journal/journal_codec.h"
#include "opencl/arena.h"
#include "run/run.h"
#include "simulator/simulator.h"

#include <atomic>

namespace vrs {
namespace {

// On a CPU it ticks at each look, so that a busy computer runs the same steps.
class DrawnClock : public Clock {
public:
    explicit DrawnClock(bool real) : real_(real) {}
    double seconds() override { return real_ ? Clock::seconds() + skipped_ : skipped_ += 0.001; }
    void sleep(double duration) override { skipped_ += duration; }
    double suspendedSeconds() override { return suspended; }

    std::atomic<double> suspended = 0;

private:
    bool real_;
    std::atomic<double> skipped_ = 0;
};

class DrawnSensors : public SensorSource {
public:
    explicit DrawnSensors(const DrawnCard& card) : card_(card) {}

    void read(SensorReading& reading) override {
        reading.coreCelsius = card_.celsius;
        if (card_.clocks != Conditions::Unknown) {
            reading.memoryOverclockMegahertz = card_.clocks == Conditions::Raised ? 900 : 0;
            reading.coreOverclockMegahertz = card_.clocks == Conditions::Raised ? 150 : 0;
        }
    }

private:
    DrawnCard card_;
};

class DrawnHook : public Simulator {
public:
    DrawnHook(const Draw& draw, DrawnClock& clock) : Simulator(clock), draw_(draw), clock_(clock) {
        placeFaults(false);
    }

    void observe(const Event& event) {
        if (const auto* done = std::get_if<IterationDone>(&event.data)) {
            iterationsDone_ = done->iteration;
            if (iterationsDone_ == 1)
                placeFaults(true);
            if (iterationsDone_ == draw_.plan.iterations)
                clock_.sleep(draw_.plan.durationSeconds);
        }
        // Time is never up in the first iteration.
        const auto* started = std::get_if<TestStarted>(&event.data);
        const bool begins =
            started != nullptr
                ? started->test == draw_.mishap.stage && (draw_.mishap.kind != Mishap::TimeUp || iterationsDone_ > 0)
                : std::holds_alternative<FollowingUp>(event.data) && draw_.mishap.stage == followUpId;
        if (begins && !launchesInStage_)
            launchesInStage_ = 0;
    }

    std::uint64_t beforeLaunch(Session& session, const Arena& arena, std::uint64_t offset) override {
        if (const auto& mishap = draw_.mishap; launchesInStage_) {
            const auto launch = (*launchesInStage_)++;
            if (launch == mishap.launch || launch == mishap.launch + mishap.againAfter)
                strike(session, arena);
        }
        if (happened && draw_.mishap.kind == Mishap::LostDevice)
            throw cl::Error(CL_OUT_OF_RESOURCES, "clEnqueueNDRangeKernel");
        return Simulator::beforeLaunch(session, arena, offset);
    }

    std::stop_source stop;
    std::atomic<bool> happened = false;

private:
    void placeFaults(bool warm) {
        SimulatedFault placed{.tally = draw_.card.tally};
        for (std::size_t i = 0; i < draw_.faults.size(); ++i)
            if (warm || draw_.faults[i].when != DrawnFault::AfterWarmUp)
                placed.state.fields[i] = fieldOf(draw_.faults[i], draw_.card, draw_.plan.size.bytes);
        place(placed);
    }

    void strike(Session& session, const Arena& arena) {
        const auto kind = draw_.mishap.kind;
        happened = true;
        if (kind == Mishap::Stop || kind == Mishap::Crash)
            stop.request_stop();
        if (kind == Mishap::TimeUp)
            clock_.sleep(draw_.plan.durationSeconds);
        if (kind == Mishap::Sleep)
            clock_.suspended = 3600;
        if (kind != Mishap::Sleep && kind != Mishap::Reset)
            return;
        for (const auto& range : arena.ranges())
            session.queue.enqueueFillBuffer(arena.bufferAt(range.begin).memory, cl_uint{0}, 0, range.bytes());
        if (draw_.card.tally == TallyReach::All)
            session.queue.enqueueFillBuffer(session.tally, cl_uint{0}, 0, session.tally.getInfo<CL_MEM_SIZE>());
    }

    const Draw& draw_;
    DrawnClock& clock_;
    std::uint64_t iterationsDone_ = 0;
    std::optional<unsigned> launchesInStage_;
};

} // namespace

DrawnRun runDraw(const Draw& draw, const DeviceInfo& device) {
    const bool cpu = device.kind == DeviceKind::Cpu;
    const auto clock = std::make_shared<DrawnClock>(!cpu);
    const auto hook = std::make_shared<DrawnHook>(draw, *clock);
    RunRequest request{.device = device,
                       .plan = draw.plan,
                       .clock = clock,
                       .sensors = std::make_shared<DrawnSensors>(draw.card),
                       .hook = hook};
    if (draw.plan.durationSeconds > 0)
        request.plan.iterations = 0;
    if (cpu)
        request.device.maxBufferBytes = MiB;

    DrawnRun run{.journal = encodeHeader(1)};
    std::uint64_t line = 0;
    const auto add = [&](const Event& event) {
        run.record.apply(event);
        run.journal += encodeEvent(0, event, ++line);
        if (std::holds_alternative<FollowUp>(event.data) && !run.secondsToFinding &&
            run.record.iterationsDone < draw.plan.iterations)
            run.secondsToFinding = event.seconds - run.record.firstErrorSeconds.value_or(0);
    };
    // Nothing gets out of a worker that has crashed.
    const auto crashed = [&] { return draw.mishap.kind == Mishap::Crash && hook->happened; };
    runPlan(
        request,
        [&](const Event& event) {
            if (!crashed())
                add(event);
            hook->observe(event);
        },
        hook->stop.get_token());
    if (crashed())
        add({run.record.seconds, RunEnded{Ending::DeviceFailed, {Cause::DriverCrashed, {{"how", "Aborted"}}}}});

    const auto strikes = hook->strikes();
    run.hits.assign(strikes.hits, strikes.hits + draw.faults.size());
    run.mishapHappened = hook->happened;
    return run;
}

} // namespace vrs
