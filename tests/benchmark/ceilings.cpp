#include "ceilings.h"

#include "base/clock.h"
#include "base/quantities.h"
#include "opencl/device_handles.h"

#include <embedded/ceilingsSource.h>

#include <algorithm>
#include <bit>

namespace vrs {

Ceilings measureCeilings(const DeviceInfo& device, std::uint64_t bytes) {
    const cl::Context context(findDevice(device));
    const cl::CommandQueue queue(context);
    const cl::Program program(context, embedded::ceilingsSource);
    program.build();
    const auto bufferBytes = std::bit_floor(std::min({bytes, GiB, device.maxBufferBytes}));
    std::vector<cl::Buffer> buffers;
    for (auto held = bufferBytes; held <= bytes; held += bufferBytes)
        buffers.emplace_back(context, CL_MEM_READ_WRITE, bufferBytes);
    cl_uint wrongCount = 0;
    const cl::Buffer wrong(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, sizeof wrongCount, &wrongCount);

    cl_uint key = 0;
    const auto medianSpeed = [&](const char* name, bool rewrites) {
        cl::Kernel kernel(program, name);
        kernel.setArg(1, wrong);
        std::array<double, 9> seconds{};
        for (auto& taken : seconds) {
            Clock clock;
            kernel.setArg(2, rewrites ? key++ : key);
            for (const auto& buffer : buffers) {
                kernel.setArg(0, buffer);
                queue.enqueueNDRangeKernel(kernel, cl::NullRange, bufferBytes / vectorBytes, 256);
            }
            queue.finish();
            taken = clock.seconds();
        }
        std::ranges::sort(seconds);
        return static_cast<double>(buffers.size() * bufferBytes * (rewrites ? 2 : 1)) / seconds[4];
    };
    const Ceilings ceilings{medianSpeed("fill", false), medianSpeed("check", false), medianSpeed("checkAndFill", true)};
    queue.enqueueReadBuffer(wrong, CL_TRUE, 0, sizeof wrongCount, &wrongCount);
    if (wrongCount != 0)
        throw std::runtime_error("The minimal kernels found errors, so their times mean nothing.");
    return ceilings;
}

} // namespace vrs
