#include "opencl/arena.h"

#include "base/quantities.h"

#include <iterator>

namespace vrs {

bool meansNoRoom(const cl::Error& error) {
    return error.err() == CL_MEM_OBJECT_ALLOCATION_FAILURE || error.err() == CL_OUT_OF_RESOURCES ||
           error.err() == CL_OUT_OF_HOST_MEMORY || error.err() == CL_INVALID_BUFFER_SIZE;
}

cl::Buffer Arena::create(std::uint64_t bytes) {
    // Recent Intel GPUs compress buffers unless they are told not to; older drivers refuse the flag.
    constexpr cl_mem_flags uncompressedIntel = 1 << 22;
    if (session_.gpuVendorId == intelVendorId)
        if (auto* memory =
                clCreateBuffer(session_.context(), CL_MEM_READ_WRITE | uncompressedIntel, bytes, nullptr, nullptr))
            return cl::Buffer(memory);
    return {session_.context, CL_MEM_READ_WRITE, bytes};
}

bool Arena::add(Range range) {
    try {
        auto memory = create(range.bytes());
        // Most drivers allocate at the first use, and only then say that they cannot.
        cl::Event touched;
        session_.queue.enqueueFillBuffer(memory, cl_uint{0}, 0, vectorBytes, nullptr, &touched);
        session_.queue.finish();
        if (const auto status = touched.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>(); status < 0)
            throw cl::Error(status, "The first use of a buffer");
        buffers_[range.begin] = {range, std::move(memory)};
        return true;
    } catch (const cl::Error& error) {
        if (meansNoRoom(error))
            return false;
        throw;
    }
}

std::vector<Range> Arena::ranges() const {
    std::vector<Range> all;
    all.reserve(buffers_.size());
    for (const auto& [offset, buffer] : buffers_)
        all.push_back(buffer.range);
    return all;
}

const Arena::Buffer& Arena::bufferAt(std::uint64_t offset) const {
    const auto after = buffers_.upper_bound(offset);
    if (after == buffers_.begin() || std::prev(after)->second.range.end <= offset)
        throw std::out_of_range("No buffer holds that offset.");
    return std::prev(after)->second;
}

} // namespace vrs
