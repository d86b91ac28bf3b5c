#include "opencl/contention.h"

#include <embedded/contendSource.h>

namespace vrs {

ContentionKernel::ContentionKernel(Session& session)
    : session_(session), sink_(session.context, CL_MEM_READ_WRITE, wordBytes) {
    const cl::Program program(session.context, embedded::contendSource);
    program.build({session.device}, "-cl-std=CL1.2");
    kernel_ = cl::Kernel(program, "contend");
    kernel_.setArg(4, sink_);
}

std::vector<double> ContentionKernel::time(const Arena& arena, std::uint64_t offset,
                                           const std::vector<std::uint64_t>& others) {
    const auto setPlace = [&](cl_uint argument, std::uint64_t place) {
        const auto& buffer = arena.bufferAt(place);
        kernel_.setArg(argument, buffer.memory);
        kernel_.setArg(argument + 1, static_cast<cl_uint>((place - buffer.range.begin) / wordBytes / 8 * 8));
    };
    // Enough groups to keep every compute unit waiting on the two places.
    const std::size_t groups = 8 * session_.device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>();
    const auto groupSize = std::min<std::size_t>(64, session_.shape.groupSize);
    std::vector<cl::Event> launches(others.size());
    setPlace(0, offset);
    for (std::size_t i = 0; i < others.size(); ++i) {
        setPlace(2, others[i]);
        session_.queue.enqueueNDRangeKernel(kernel_, cl::NullRange, groups * groupSize, groupSize, nullptr,
                                            &launches[i]);
    }
    session_.queue.finish();
    std::vector<double> times;
    times.reserve(launches.size());
    for (const auto& launch : launches)
        times.push_back(static_cast<double>(launch.getProfilingInfo<CL_PROFILING_COMMAND_END>() -
                                            launch.getProfilingInfo<CL_PROFILING_COMMAND_START>()));
    return times;
}

} // namespace vrs
