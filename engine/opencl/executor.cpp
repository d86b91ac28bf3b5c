#include "opencl/executor.h"

#include "opencl/arena.h"
#include "opencl/contention.h"
#include "opencl/link_speed.h"
#include "opencl/pipeline.h"

#include <algorithm>
#include <bit>

namespace vrs {

struct Executor::State {
    State(const DeviceInfo& device, const SessionOptions& options, Listener listener)
        : info(device), settings(options), hook(options.hook), beforeLaunch(std::move(listener.beforeLaunch)),
          session(device, options), arena(session), pipeline(session, std::move(listener.onBatch)) {}

    DeviceInfo info;
    SessionOptions settings;
    std::shared_ptr<MemoryHook> hook;
    std::function<void()> beforeLaunch;
    Session session;
    Arena arena;
    Pipeline pipeline;
    std::optional<ContentionKernel> contention;
    std::vector<Range> buffers;
    std::uint64_t endOffset = 0;
};

// The first launch makes the driver take the memory that it needs for itself, before we take the rest.
Executor::Executor(const DeviceInfo& device, const SessionOptions& options, Listener listener)
    : state_(std::make_unique<State>(device, options, std::move(listener))) {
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

LaunchShape Executor::shape() const {
    return state_->session.shape;
}

void Executor::reshape(LaunchShape shape) {
    drain();
    state_->session.buildFor(shape, state_->info, state_->settings);
    state_->pipeline.launchNothing();
}

void Executor::invertPlainly(Range buffer, unsigned times) {
    auto& s = *state_;
    s.beforeLaunch();
    cl::Kernel plain(s.session.program, "plain");
    plain.setArg(0, s.arena.bufferAt(buffer.begin).memory);
    const auto groupSize =
        std::bit_floor(std::min<std::size_t>(256, plain.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(s.session.device)));
    for (unsigned i = 0; i < times; ++i)
        s.session.queue.enqueueNDRangeKernel(plain, cl::NullRange, buffer.bytes() / vectorBytes, groupSize);
    s.session.queue.finish();
}

void Executor::run(const Sweep& sweep) {
    auto& s = *state_;
    auto buffers = s.buffers;
    if (sweep.order == Order::Descending)
        std::ranges::reverse(buffers);
    for (const auto& range : buffers)
        for (ChunkCutter cutter(sweep, range); !cutter.done();) {
            const auto chunk =
                cutter.next(std::min(s.pipeline.chunkBytes(sweep), s.hook ? s.hook->maxLaunchBytes() : GiB));
            s.beforeLaunch();
            const auto reached = s.hook ? s.hook->beforeLaunch(s.session, chunk.begin) : chunk.begin;
            const auto& buffer = s.arena.bufferAt(reached);
            if (const auto planned = planLaunch(sweep, chunk, reached - buffer.range.begin, regionBytes()))
                s.pipeline.launch(sweep, buffer.memory, *planned, s.endOffset);
        }
}

void Executor::drain() {
    state_->pipeline.drain();
}

void Executor::salvage() {
    state_->pipeline.salvage();
}

void Executor::upload(std::uint64_t offset, std::span<const std::uint32_t> words) {
    const auto& buffer = state_->arena.bufferAt(offset);
    state_->session.queue.enqueueWriteBuffer(buffer.memory, CL_TRUE, offset - buffer.range.begin, words.size_bytes(),
                                             words.data());
}

std::vector<std::uint32_t> Executor::download(Range range) {
    const auto& buffer = state_->arena.bufferAt(range.begin);
    std::vector<std::uint32_t> words(range.bytes() / wordBytes);
    state_->session.queue.enqueueReadBuffer(buffer.memory, CL_TRUE, range.begin - buffer.range.begin, range.bytes(),
                                            words.data());
    return words;
}

double Executor::measureLinkSpeed() {
    drain();
    return measureLink(state_->session, state_->arena.bufferAt(state_->buffers.front().begin));
}

std::vector<double> Executor::timeContention(std::uint64_t offset, const std::vector<std::uint64_t>& others) {
    auto& s = *state_;
    s.beforeLaunch();
    if (!s.contention)
        s.contention.emplace(s.session);
    return s.contention->time(s.arena, offset, others);
}

} // namespace vrs
