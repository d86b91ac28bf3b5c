#include "simulator/simulator.h"

#include "opencl/arena.h"
#include "opencl/executor.h"

#include <embedded/simulatedMemorySource.h>

#include <algorithm>
#include <utility>

namespace vrs {

static_assert(sizeof(kernel::Simulation) <= MemoryHook::stateBytes);

struct Simulator::DeviceSide {
    cl::CommandQueue queue;
    cl::Buffer state;
    cl::Kernel settle;
    cl::Kernel carry;
    cl::Kernel strikeTally;
    cl::Buffer copy;
};

// A download passes through a buffer of this size, for which even a full card has room.
constexpr std::uint64_t copyBytes = 4 * MiB;

Simulator::Simulator(Clock& clock, Plan plan) : clock_(clock), plan_(std::move(plan)) {}

Simulator::~Simulator() = default;

std::string Simulator::source() const {
    return embedded::simulatedMemorySource;
}

void Simulator::place(const SimulatedFault& fault) {
    fault_ = fault;
    placed_ = false;
}

kernel::Strikes Simulator::strikes() const {
    kernel::Strikes strikes{};
    if (device_)
        device_->queue.enqueueReadBuffer(device_->state, CL_TRUE, offsetof(kernel::Simulation, strikes), sizeof strikes,
                                         &strikes);
    return strikes;
}

// Faults that need time are scaled to the plan, so that a short demonstration shows them too.
std::optional<Notice> Simulator::beginTesting(Executor& executor) {
    if (plan_.simulate.empty())
        return std::nullopt;
    const auto& kind = findFault(plan_.simulate);
    const double now = clock_.seconds();
    const double warmUpSeconds = plan_.iterations != 0  ? plan_.holdSeconds
                                 : plan_.untilStopped() ? 120
                                                        : std::min(120.0, plan_.durationSeconds / 3);
    auto placement = randomPlacement(plan_.seed, executor.buffers());
    placement.fadeSeconds = plan_.holdSeconds > 0 ? plan_.holdSeconds * 0.9 : 1;
    placement.onsetSeconds = now + warmUpSeconds;
    auto fault = placeFault(kind.fault, placement, executor.buffers());
    if (kind.fault == Fault::WarmUp && plan_.iterations == 0)
        fault.lostAtSeconds = now + 2.5 * warmUpSeconds;
    // With every bit of the tally wrong too, there would be only nonsense to show.
    fault.tally = kind.fault == Fault::AllWrong ? TallyReach::None : TallyReach::All;
    place(fault);
    auto values = locationOf(fault);
    values.set("fault", kind.id);
    return Notice{Notice::Simulated, values};
}

static cl_uint millisecondsOf(double seconds) {
    return static_cast<cl_uint>(static_cast<std::uint64_t>(seconds * 1000));
}

void Simulator::install(Session& session) {
    if (!device_)
        device_ = std::make_unique<DeviceSide>(DeviceSide{session.queue,
                                                          session.hookState,
                                                          {session.program, "settle"},
                                                          {session.program, "carry"},
                                                          {session.program, "strikeTally"},
                                                          {session.context, CL_MEM_READ_WRITE, copyBytes}});
    if (!std::exchange(placed_, true)) {
        auto& world = fault_->state;
        world.nowMilliseconds = world.cell.writtenAtMilliseconds = millisecondsOf(clock_.seconds());
        session.queue.enqueueWriteBuffer(session.hookState, CL_TRUE, 0, offsetof(kernel::Simulation, strikes), &world);
    }
}

// The `settle` kernel applies what the last launch left pending, and tells the device the time.
std::uint64_t Simulator::beforeLaunch(Session& session, const Arena& /*arena*/, std::uint64_t offset) {
    if (!fault_)
        return offset;
    install(session);
    const double seconds = clock_.seconds();
    if (fault_->lostAtSeconds > 0 && seconds >= fault_->lostAtSeconds)
        throw DriverFailure(Cause::SimulatedLoss);
    device_->settle.setArg(0, session.hookState);
    device_->settle.setArg(1, millisecondsOf(seconds));
    device_->settle.setArg(2, cl_uint{std::exchange(rested_, false) ? 1U : 0U});
    session.queue.enqueueNDRangeKernel(device_->settle, cl::NullRange, 1, 1);
    return fault_->realBytes != 0 ? offset % fault_->realBytes : offset;
}

void Simulator::strikeTally(Session& session, std::size_t bytes, bool fetches) {
    const auto reachesTally = [](const kernel::FieldFault& field) {
        return field.site == kernel::SiteReading || field.site == kernel::SiteWriting || field.site == kernel::SiteLink;
    };
    if (!fault_ || fault_->tally == TallyReach::None || std::ranges::none_of(fault_->state.fields, reachesTally))
        return;
    install(session);
    session.queue.enqueueCopyBuffer(session.tally, device_->copy, 0, 0, bytes);
    auto& kernel = device_->strikeTally;
    kernel.setArg(0, device_->copy);
    kernel.setArg(1, session.hookState);
    kernel.setArg(2, session.tally);
    kernel.setArg(3, cl_uint{++visitsToTally_});
    kernel.setArg(4, cl_uint{fetches ? 1U : 0U});
    kernel.setArg(5, cl_uint{fault_->tally == TallyReach::AllButReceipts ? 1U : 0U});
    session.queue.enqueueNDRangeKernel(kernel, cl::NullRange, bytes / vectorBytes);
}

std::uint64_t Simulator::maxLaunchBytes() const {
    return fault_ && fault_->realBytes != 0 ? fault_->realBytes : GiB;
}

void Simulator::carry(Session& session, const Arena& arena, Range range, bool downloads) {
    beforeLaunch(session, arena, range.begin);
    const auto& buffer = arena.bufferAt(range.begin);
    auto& kernel = device_->carry;
    kernel.setArg(0, buffer.memory);
    kernel.setArg(1, session.hookState);
    kernel.setArg(2, cl_ulong{buffer.range.begin / vectorBytes});
    kernel.setArg(3, static_cast<cl_uint>((range.begin - buffer.range.begin) / vectorBytes));
    kernel.setArg(4, device_->copy);
    kernel.setArg(5, cl_uint{downloads ? 1U : 0U});
    session.queue.enqueueNDRangeKernel(kernel, cl::NullRange, range.bytes() / vectorBytes);
}

void Simulator::afterUpload(Session& session, const Arena& arena, Range range) {
    if (fault_)
        carry(session, arena, range, false);
}

bool Simulator::download(Session& session, const Arena& arena, std::uint64_t offset, std::span<std::uint32_t> words) {
    for (std::uint64_t done = 0; fault_ && done < words.size_bytes(); done += copyBytes) {
        const auto bytes = std::min(copyBytes, words.size_bytes() - done);
        carry(session, arena, {offset + done, offset + done + bytes}, true);
        session.queue.enqueueReadBuffer(device_->copy, CL_TRUE, 0, bytes, &words[done / wordBytes]);
    }
    return fault_.has_value();
}

} // namespace vrs
