#pragma once

#include "opencl/arena.h"

namespace vrs {

/// Times reads of two places at once. Its kernel is built only when a run has errors to locate.
class ContentionKernel {
public:
    explicit ContentionKernel(Session& session);

    /// In nanoseconds, for `offset` together with each of `others`.
    std::vector<double> time(const Arena& arena, std::uint64_t offset, const std::vector<std::uint64_t>& others);

private:
    Session& session_;
    cl::Kernel kernel_;
    cl::Buffer sink_;
};

} // namespace vrs
