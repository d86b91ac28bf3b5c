#pragma once

#include "helpers.h"
#include "memtests/catalogue.h"
#include "opencl/executor.h"

namespace vrs {

/// An executor on the test device, with buffers at chosen logical offsets, that adds up what it finds.
class Rig {
public:
    explicit Rig(const std::vector<Range>& buffers, const SessionOptions& options = {});

    BatchResult run(const Steps& steps);
    BatchResult run(const MemoryTest& test, std::uint64_t seed);
    Executor& executor() { return executor_; }

private:
    FakeClock clock_;
    BatchResult found_;
    Executor executor_;
};

/// Four buffers whose offsets lie on both sides of 4 and 16 GiB, where 32-bit byte and word offsets wrap.
std::vector<Range> buffersAcross32Bits(std::uint64_t bytesEach);

} // namespace vrs
