#include "simulator/simulator.h"

#include "opencl/executor.h"
#include "opencl/session.h"

#include <embedded/simulatedMemorySource.h>

namespace vrs {

static_assert(sizeof(kernel::Simulation) <= MemoryHook::stateBytes);

struct Simulator::DeviceSide {
    cl::Kernel settle;
};

Simulator::Simulator(Clock& clock, Plan plan) : clock_(clock), plan_(std::move(plan)) {}

Simulator::~Simulator() = default;

std::string Simulator::source() const {
    return embedded::simulatedMemorySource;
}

void Simulator::place(const SimulatedFault& fault) {
    fault_ = fault;
    device_.reset();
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
    place(fault);
    auto values = locationOf(fault);
    values["fault"] = kind.id;
    return Notice{Notice::Simulated, values};
}

// The `settle` kernel applies what the last launch left pending, and tells the device the time.
std::uint64_t Simulator::beforeLaunch(Session& session, std::uint64_t offset) {
    if (!fault_)
        return offset;
    const double seconds = clock_.seconds();
    if (fault_->lostAtSeconds > 0 && seconds >= fault_->lostAtSeconds)
        throw DriverFailure(Cause::SimulatedLoss);
    const auto milliseconds = static_cast<cl_uint>(static_cast<std::uint64_t>(seconds * 1000));
    if (!device_) {
        auto& world = fault_->state;
        world.nowMilliseconds = world.cell.writtenAtMilliseconds = milliseconds;
        session.queue.enqueueWriteBuffer(session.hookState, CL_TRUE, 0, sizeof world, &world);
        device_ = std::make_unique<DeviceSide>(DeviceSide{{session.program, "settle"}});
        device_->settle.setArg(0, session.hookState);
    }
    device_->settle.setArg(1, milliseconds);
    session.queue.enqueueNDRangeKernel(device_->settle, cl::NullRange, 1, 1);
    return fault_->realBytes != 0 ? offset % fault_->realBytes : offset;
}

std::uint64_t Simulator::maxLaunchBytes() const {
    return fault_ && fault_->realBytes != 0 ? fault_->realBytes : GiB;
}

void Simulator::afterDownload(std::span<std::uint32_t> words) {
    if (const auto roll = derive(plan_.seed, ++downloads_); fault_ && fault_->spoilsTransfers)
        words[roll % words.size()] ^= 1U << (roll >> 59);
}

} // namespace vrs
