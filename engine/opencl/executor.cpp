#include "opencl/executor.h"

#include "memtests/arithmetic.h"
#include "memtests/matrix.h"
#include "opencl/arena.h"
#include "opencl/contention.h"
#include "opencl/link_speed.h"
#include "opencl/memory_hook.h"
#include "opencl/pipeline.h"
#include "opencl/staging.h"

#include <algorithm>
#include <bit>
#include <functional>
#include <numeric>

namespace vrs {

struct Executor::State {
    State(const DeviceInfo& device, const SessionOptions& options, Listener listener)
        : info(device), settings(options), beforeLaunch(std::move(listener.beforeLaunch)), session(device, options),
          arena(session), pipeline(session, std::move(listener.onBatch), std::move(listener.onTally)) {}

    void buildAllKernels() {
        if (!session.sweepsAlone)
            return;
        pipeline.drain();
        session.sweepsAlone = false;
        session.rebuild(info, settings);
    }

    std::uint32_t answerTo(Exercise::Kind kind, std::uint32_t key, std::uint32_t rounds) {
        const std::tuple question(kind, key, rounds, session.shape.groupSize, session.shape.vectorsPerItem);
        if (!answer.contains(question))
            answer = {{question, workOut(kind, key, rounds)}};
        return answer[question];
    }

    [[nodiscard]] std::uint32_t workOut(Exercise::Kind kind, std::uint32_t key, std::uint32_t rounds) const {
        const auto [groupSize, vectorsPerItem] = session.shape;
        if (kind == Exercise::Arithmetic)
            return arithmeticAnswer(key, groupSize, rounds, session.hasDoubles);
        if (kind == Exercise::Burn)
            return burnAnswer(key, groupSize * vectorsPerItem, rounds);
        return matrixAnswer(key, kind == Exercise::MatrixOfHalves) * rounds *
               static_cast<std::uint32_t>(groupSize / 32);
    }

    DeviceInfo info;
    SessionOptions settings;
    std::function<void()> beforeLaunch;
    Session session;
    Arena arena;
    Pipeline pipeline;
    std::optional<ContentionKernel> contention;
    std::optional<Staging> staging;
    /// The last answer worked out, by its kind, key, rounds and launch shape, since the same is launched many times in
    /// a row.
    std::map<std::tuple<Exercise::Kind, std::uint32_t, std::uint32_t, std::size_t, std::size_t>, std::uint32_t> answer;
    std::vector<Range> buffers;
    std::uint64_t endOffset = 0;
};

Executor::Executor(const DeviceInfo& device, const SessionOptions& options, Listener listener)
    : state_(std::make_unique<State>(device, options, std::move(listener))) {}

void Executor::launchNothing() {
    state_->pipeline.launchNothing();
}

Executor::~Executor() = default;

std::optional<std::uint64_t> Executor::freeBytes() const {
    return state_->session.freeBytes();
}

bool Executor::hasAllKernels() const {
    return !state_->session.sweepsAlone;
}

bool Executor::addBuffer(Range range) {
    auto& s = *state_;
    drain();
    // An earlier try may have lost its batch.
    s.arena.remove(range);
    bool added = s.arena.add(range);
    s.buffers = s.arena.ranges();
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
        s.buffers = s.arena.ranges();
        added = false;
    }
    // A lost device gives the same error code as a full one.
    if (!added) {
        s.pipeline.launchNothing();
        return false;
    }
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

bool Executor::prepareMatrixUnits() {
    return state_->session.buildMatrixKernels(state_->info, state_->settings);
}

std::uint64_t Executor::exerciseItems() const {
    return state_->session.exerciseGroups * state_->session.shape.groupSize;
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
    if (sweep.burnRounds > 0)
        s.buildAllKernels();
    auto buffers = s.buffers;
    if (sweep.order == Order::Descending)
        std::ranges::reverse(buffers);
    for (const auto& range : buffers)
        for (ChunkCutter cutter(sweep, range); !cutter.done();) {
            const auto chunk = cutter.next(
                std::min(s.pipeline.chunkBytes(sweep), s.session.hook ? s.session.hook->maxLaunchBytes() : GiB));
            s.beforeLaunch();
            const auto reached =
                s.session.hook ? s.session.hook->beforeLaunch(s.session, s.arena, chunk.begin) : chunk.begin;
            const auto& buffer = s.arena.bufferAt(reached);
            if (auto planned = planLaunch(sweep, chunk, reached - buffer.range.begin, regionBytes())) {
                if (sweep.burnRounds > 0)
                    planned->arguments.answer = s.answerTo(Exercise::Burn, sweep.burnKey, sweep.burnRounds);
                s.pipeline.launch(sweep, buffer.memory, *planned, s.endOffset);
            }
        }
}

void Executor::run(const Exercise& exercise) {
    auto& s = *state_;
    s.buildAllKernels();
    s.beforeLaunch();
    const auto& buffer =
        s.arena.bufferAt(exercise.kind == Exercise::Cache ? exercise.range.begin : s.buffers.front().begin);
    if (s.session.hook)
        s.session.hook->beforeLaunch(s.session, s.arena, buffer.range.begin);
    const auto groupSize = s.session.shape.groupSize;
    auto planned = planExercise(exercise, buffer.range,
                                {s.session.exerciseGroups, groupSize, s.session.localWords,
                                 std::min({s.pipeline.launchBytes(), totalBytes(s.buffers), 4 * GiB})});
    if (exercise.kind >= Exercise::Arithmetic)
        planned.arguments.answer = s.answerTo(exercise.kind, exercise.data.key, planned.arguments.rounds);
    s.pipeline.launch(exercise.kind, buffer.memory, planned);
}

void Executor::keepCopiesOfTally() {
    auto& s = *state_;
    if (std::exchange(s.session.tallies, kernel::TallyCopies) == 1)
        s.session.rebuild(s.info, s.settings);
}

RoundTrip Executor::tryTallyWithoutKernels() {
    constexpr unsigned rounds = 16;
    constexpr std::uint32_t untouched = 0x6B2F91D4;
    auto& session = state_->session;
    discard();
    std::vector<std::uint32_t> sent(std::size_t{kernel::TallyCopies} * kernel::TallyWords);
    auto back = sent;
    const auto bytes = sent.size() * wordBytes;
    RoundTrip trip;
    for (unsigned round = 0; round < rounds; ++round) {
        state_->beforeLaunch();
        (hashed(round / 2) ^ (round % 2 == 0 ? 0U : ~0U)).write(0, sent);
        session.queue.enqueueWriteBuffer(session.tally, CL_TRUE, 0, bytes, sent.data());
        if (session.hook)
            session.hook->beforeFetchingTally(session, bytes);
        std::ranges::fill(back, untouched);
        session.queue.enqueueReadBuffer(session.tally, CL_TRUE, 0, bytes, back.data());
        // No card could make up this value, so the driver has not even tried to read.
        if (std::ranges::count(back, untouched) == std::ssize(back))
            throw DriverFailure(Cause::WorkMissing);
        trip.words += sent.size();
        trip.wrongWords +=
            std::inner_product(sent.begin(), sent.end(), back.begin(), 0U, std::plus(), std::not_equal_to());
    }
    return trip;
}

void Executor::discard() {
    state_->pipeline.discard();
}

std::array<std::span<std::uint32_t>, 2> Executor::stagingAreas(std::uint64_t bytes) {
    // Some drivers keep a twin of pinned memory on the card, where there may be little room left.
    for (auto& staging = state_->staging; !staging; bytes /= 2) {
        try {
            staging.emplace(state_->session, 2 * bytes);
        } catch (const cl::Error& error) {
            if (!meansNoRoom(error) || bytes <= 4 * KiB)
                throw;
        }
    }
    const auto words = state_->staging->words();
    return {words.first(words.size() / 2), words.last(words.size() / 2)};
}

void Executor::drain() {
    state_->pipeline.drain();
}

void Executor::rest() {
    drain();
    if (state_->session.hook)
        state_->session.hook->beforeRest();
}

std::uint64_t Executor::launchBytes() const {
    return state_->pipeline.launchBytes();
}

void Executor::salvage() {
    state_->pipeline.salvage();
}

void Executor::upload(std::uint64_t offset, std::span<const std::uint32_t> words) {
    const auto& buffer = state_->arena.bufferAt(offset);
    state_->session.queue.enqueueWriteBuffer(buffer.memory, CL_TRUE, offset - buffer.range.begin, words.size_bytes(),
                                             words.data());
    if (state_->session.hook)
        state_->session.hook->afterUpload(state_->session, state_->arena, {offset, offset + words.size_bytes()});
}

void Executor::download(std::uint64_t offset, std::span<std::uint32_t> words) {
    if (state_->session.hook && state_->session.hook->download(state_->session, state_->arena, offset, words))
        return;
    const auto& buffer = state_->arena.bufferAt(offset);
    state_->session.queue.enqueueReadBuffer(buffer.memory, CL_TRUE, offset - buffer.range.begin, words.size_bytes(),
                                            words.data());
}

std::vector<std::uint32_t> Executor::download(Range range) {
    std::vector<std::uint32_t> words(range.bytes() / wordBytes);
    download(range.begin, words);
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
