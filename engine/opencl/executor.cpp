#include "opencl/executor.h"

#include "opencl/arena.h"
#include "opencl/pipeline.h"

#include <algorithm>

namespace vrs {

struct Executor::State {
    State(const DeviceInfo& device, const SessionOptions& options, Clock& time, Listener listener)
        : clock(time), beforeLaunch(std::move(listener.beforeLaunch)), session(device, options), arena(session),
          pipeline(session, std::move(listener.onBatch)) {}

    // The simulator's half of a launch: it applies what the last one left pending, and tells the time.
    void settle() {
        const double seconds = clock.seconds();
        if (fault->lostAtSeconds > 0 && seconds >= fault->lostAtSeconds) {
            pipeline.drain();
            throw DriverFailure(Cause::SimulatedLoss);
        }
        settleKernel.setArg(0, session.seamState);
        settleKernel.setArg(1, static_cast<cl_uint>(static_cast<std::uint64_t>(seconds * 1000)));
        session.queue.enqueueNDRangeKernel(settleKernel, cl::NullRange, 1, 1);
    }

    Clock& clock;
    std::function<void()> beforeLaunch;
    Session session;
    Arena arena;
    Pipeline pipeline;
    std::vector<Range> buffers;
    std::uint64_t endOffset = 0;
    std::optional<SimulatedFault> fault;
    cl::Kernel settleKernel;
};

// The first launch makes the driver take the memory that it needs for itself, before we take the rest.
Executor::Executor(const DeviceInfo& device, const SessionOptions& options, Clock& clock, Listener listener)
    : state_(std::make_unique<State>(device, options, clock, std::move(listener))) {
    state_->pipeline.launchNothing();
}

Executor::~Executor() = default;

std::optional<std::uint64_t> Executor::freeBytes() const {
    return state_->session.freeBytes();
}

bool Executor::addBuffer(Range range) {
    auto& s = *state_;
    drain();
    bool added = s.arena.add(range);
    // Some drivers find that a buffer has no room only when a kernel first uses it.
    try {
        const auto touch = fill(solid(0));
        if (added) {
            const auto planned = planLaunch(touch, {range.begin, range.begin + vectorBytes}, 0, regionBytes());
            s.pipeline.launch(touch, s.arena.bufferAt(range.begin).memory, planned.value(), range.end);
            drain();
        }
    } catch (const cl::Error& error) {
        if (error.err() != CL_MEM_OBJECT_ALLOCATION_FAILURE)
            throw;
        s.pipeline.discard();
        s.arena.remove(range);
        added = false;
    }
    // A lost device gives the same error code as a full one.
    if (!added) {
        s.pipeline.launchNothing();
        return false;
    }
    s.buffers = s.arena.ranges();
    s.endOffset = std::max(s.endOffset, range.end);
    return true;
}

void Executor::dropBuffer(Range range) {
    drain();
    state_->arena.remove(range);
    state_->buffers = state_->arena.ranges();
}

const std::vector<Range>& Executor::buffers() const {
    return state_->buffers;
}

std::uint64_t Executor::endOffset() const {
    return state_->endOffset;
}

std::uint64_t Executor::regionBytes() const {
    return regionBytesFor(state_->endOffset);
}

void Executor::simulate(const SimulatedFault& fault) {
    auto& s = *state_;
    s.fault = fault;
    auto& world = s.fault->state;
    world.nowMilliseconds = world.cell.writtenAtMilliseconds =
        static_cast<cl_uint>(static_cast<std::uint64_t>(s.clock.seconds() * 1000));
    s.settleKernel = cl::Kernel(s.session.program, "settle");
    s.session.queue.enqueueWriteBuffer(s.session.seamState, CL_TRUE, 0, sizeof world, &world);
}

void Executor::run(const Sweep& sweep) {
    auto& s = *state_;
    const auto realBytes = s.fault && s.fault->realBytes != 0 ? s.fault->realBytes : std::uint64_t{1} << 63;
    auto buffers = s.buffers;
    if (sweep.order == Order::Descending)
        std::ranges::reverse(buffers);
    for (const auto& range : buffers)
        for (ChunkCutter cutter(sweep, range); !cutter.done();) {
            const auto chunk = cutter.next(std::min(s.pipeline.chunkBytes(sweep), realBytes));
            const auto& buffer = s.arena.bufferAt(chunk.begin % realBytes);
            const auto planned = planLaunch(sweep, chunk, chunk.begin % realBytes - buffer.range.begin, regionBytes());
            if (!planned)
                continue;
            s.beforeLaunch();
            if (s.fault)
                s.settle();
            s.pipeline.launch(sweep, buffer.memory, *planned, s.endOffset);
        }
}

void Executor::drain() {
    state_->pipeline.drain();
}

} // namespace vrs
