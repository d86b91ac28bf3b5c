#include "drawn_run.h"

#include "journal/journal_codec.h"
#include "opencl/arena.h"
#include "run/run.h"
#include "simulator/simulator.h"

#include <atomic>
#include <set>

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
    explicit DrawnSensors(const Draw& draw) : card_(draw.card), silent_(draw.plan.tunes()) {}

    void read(SensorReading& reading) override {
        if (silent_)
            return;
        reading.coreCelsius = card_.celsius;
        if (card_.clocks != Conditions::Unknown) {
            reading.memoryOverclockMegahertz = card_.clocks == Conditions::Raised ? card_.memoryOverclockMegahertz : 0;
            reading.coreOverclockMegahertz = card_.clocks == Conditions::Raised ? card_.coreOverclockMegahertz : 0;
        }
    }

private:
    DrawnCard card_;
    /// Tune's readings must keep step with its work, so the run adds them itself.
    bool silent_;
};

class DrawnHook : public Simulator {
public:
    DrawnHook(const Draw& draw, DrawnClock& clock)
        : Simulator(clock), sightings(draw.faults.size()), draw_(draw), clock_(clock) {
        placeFaults();
    }

    [[nodiscard]] double tunedClock() const {
        return draw_.tunedClocks.at(
            std::min<std::size_t>(iterationsDone_ / iterationsPerTunedClock, draw_.tunedClocks.size() - 1));
    }

    // Adds what the simulator has counted since the last look.
    void takeStock() {
        const auto now = strikes();
        const auto before = std::exchange(counted_, now);
        for (std::size_t i = 0; i < sightings.size(); ++i) {
            auto& fault = sightings[i];
            fault.strikes = now.hits[i];
            fault.seen = now.seen[i];
            fault.seenAroundSleep += justSlept_ ? now.seen[i] - before.seen[i] : 0;
            if (!followingUp_ && !justSlept_ && (!happened || draw_.mishap.kind == Mishap::Sleep))
                fault.launchesInTests += now.seenLaunches[i] - before.seenLaunches[i];
            if (draw_.plan.tunes() && !followingUp_ && now.seen[i] > before.seen[i] && now.hits[i] > before.hits[i])
                fault.lowestClock = std::min(fault.lowestClock.value_or(tunedClock()), tunedClock());
        }
        justSlept_ = false;
    }

    void observe(const Event& event) {
        const auto* followingUp = std::get_if<FollowingUp>(&event.data);
        if (followingUp != nullptr || std::holds_alternative<TestStarted>(event.data) ||
            std::holds_alternative<IterationDone>(event.data))
            takeStock();
        if (followingUp != nullptr)
            followingUp_ = followingUp->active;
        if (const auto* done = std::get_if<IterationDone>(&event.data)) {
            iterationsDone_ = done->iteration;
            if (iterationsDone_ == 1 || draw_.plan.tunes())
                placeFaults();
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

    std::vector<Sightings> sightings;
    std::stop_source stop;
    std::atomic<bool> happened = false;

private:
    void placeFaults() {
        SimulatedFault placed{.tally = draw_.card.tally};
        // The dice are rolled from the number of the launch.
        placed.state.launches = draw_.earlierRuns << 24 | static_cast<std::uint32_t>(iterationsDone_) << 16;
        for (std::size_t i = 0; i < draw_.faults.size(); ++i)
            if (const auto& fault = draw_.faults[i];
                (iterationsDone_ > 0 || fault.when != DrawnFault::AfterWarmUp) &&
                (!draw_.plan.tunes() || fault.cause != DrawnFault::Overclock || tunedClock() >= draw_.failingClock))
                placed.state.fields[i] = fieldOf(fault, draw_.card, draw_.plan.size.bytes);
        place(placed);
    }

    void strike(Session& session, const Arena& arena) {
        const auto kind = draw_.mishap.kind;
        happened = true;
        if (kind == Mishap::Stop || kind == Mishap::Crash)
            stop.request_stop();
        if (kind == Mishap::TimeUp)
            clock_.sleep(draw_.plan.durationSeconds);
        justSlept_ = kind == Mishap::Sleep;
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
    kernel::Strikes counted_{};
    bool followingUp_ = false;
    bool justSlept_ = false;
};

// A CPU has no channels to time, and a real card's are not the simulated ones, so the places are counted by the latter.
std::vector<std::uint64_t> placesByChannel(const Draw& draw, const RunRecord& record, const FollowUp& followUp) {
    constexpr std::size_t mostSpots = 256;
    auto map = fieldOf({DrawnFault::Channel}, draw.card, draw.plan.size.bytes);
    for (const auto& fault : draw.faults)
        if (const auto field = fieldOf(fault, draw.card, draw.plan.size.bytes); field.channels != 0)
            map = field;
    std::vector<std::uint64_t> places(map.channels);
    std::set<std::uint64_t> spots;
    for (const auto* samples : {&record.samples, &followUp.fresh})
        for (const auto& sample : *samples)
            if (spots.size() < mostSpots && spots.insert(sample.offset / (4 * KiB)).second)
                ++places.at(channelOf(sample.offset, map));
    return places;
}

// The event as the drawn card would have sent it.
std::vector<EventData> onDrawnCard(EventData event, const Draw& draw, const DrawnHook& hook, const RunRecord& record) {
    if (auto* started = std::get_if<RunStarted>(&event)) {
        started->device.kind = DeviceKind::DiscreteGpu;
        started->device.memoryBytes = draw.plan.size.bytes;
        // The simulator deals a CPU's work out to eight units.
        started->device.answers.set("compute_units",
                                    std::max<std::uint64_t>(started->device.answers.whole("compute_units"), 8));
        return draw.earlier ? std::vector<EventData>{event, *draw.earlier} : std::vector{event};
    }
    if (const auto* notice = std::get_if<Notice>(&event); notice != nullptr && notice->code == Notice::SystemRam)
        return {};
    if (auto* followUp = std::get_if<FollowUp>(&event))
        followUp->placesByChannel = placesByChannel(draw, record, *followUp);
    if (auto* done = std::get_if<WorkDone>(&event); done != nullptr && draw.plan.tunes()) {
        done->work.seconds = 0.5;
        done->work.bytesMoved = static_cast<std::uint64_t>(hook.tunedClock()) * MiB;
        return {event, SensorReading{.coreCelsius = draw.card.celsius, .memoryMegahertz = hook.tunedClock()}};
    }
    if (std::holds_alternative<TestStarted>(event) && draw.plan.tunes())
        return {SensorReading{.coreCelsius = draw.card.celsius, .memoryMegahertz = hook.tunedClock()}, event};
    return {event};
}

} // namespace

DrawnRun runDraw(const Draw& draw, const DeviceInfo& device) {
    const bool cpu = device.kind == DeviceKind::Cpu;
    const auto clock = std::make_shared<DrawnClock>(!cpu);
    const auto hook = std::make_shared<DrawnHook>(draw, *clock);
    RunRequest request{.device = device,
                       .plan = draw.plan,
                       .clock = clock,
                       .sensors = std::make_shared<DrawnSensors>(draw),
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
                for (auto& data : onDrawnCard(event.data, draw, *hook, run.record))
                    add({event.seconds, std::move(data)});
            hook->observe(event);
        },
        hook->stop.get_token());
    if (crashed())
        add({run.record.seconds, RunEnded{Ending::DeviceFailed, {Cause::DriverCrashed, {{"how", "Aborted"}}}}});

    hook->takeStock();
    run.sightings = hook->sightings;
    run.mishapHappened = hook->happened;
    return run;
}

} // namespace vrs
