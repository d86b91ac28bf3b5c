#pragma once

#include "base/quantities.h"
#include "opencl/session.h"

#include <span>

namespace vrs {

/// Host memory that the driver has pinned. Only from there do transfers run at the link's full speed, and without
/// blocking.
class Staging {
public:
    Staging(Session& session, std::uint64_t bytes)
        : queue_(session.queue), buffer_(session.context, CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR, bytes),
          words_(static_cast<std::uint32_t*>(
                     queue_.enqueueMapBuffer(buffer_, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, bytes)),
                 bytes / wordBytes) {}
    ~Staging() {
        clEnqueueUnmapMemObject(queue_(), buffer_(), words_.data(), 0, nullptr, nullptr);
        clFinish(queue_());
    }
    Staging(const Staging&) = delete;
    Staging& operator=(const Staging&) = delete;

    [[nodiscard]] std::span<std::uint32_t> words() const { return words_; }

private:
    cl::CommandQueue queue_;
    cl::Buffer buffer_;
    std::span<std::uint32_t> words_;
};

} // namespace vrs
