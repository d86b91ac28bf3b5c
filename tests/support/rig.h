#pragma once

#include "helpers.h"
#include "memtests/catalogue.h"
#include "run/step_runner.h"
#include "simulator/simulator.h"

namespace vrs {

inline constexpr LaunchShape gpuShape{128, 2};

/// The shipped StepRunner on the test device, with buffers at chosen logical offsets.
class Rig {
public:
    explicit Rig(const std::vector<Range>& buffers, const SessionOptions& options = {},
                 std::shared_ptr<Clock> clock = std::make_shared<FakeClock>());

    BatchResult run(const Steps& steps) { return runner_.observeRaw(steps); }
    BatchResult run(const MemoryTest& test, std::uint64_t seed, bool staysBusy = false);
    TestContext contextFor(std::uint64_t seed, bool staysBusy = false);
    Executor& executor() { return runner_.executor(); }

private:
    EventStream events_;
    StepRunner runner_;
};

/// A hook whose `load` and `store` have these bodies, in OpenCL C.
std::shared_ptr<MemoryHook> hookWith(const std::string& loadBody,
                                     const std::string& storeBody = "writeLanes(memory.data, index, lanes, value);");

/// Four buffers whose offsets lie on both sides of 4 and 16 GiB, where 32-bit byte and word offsets wrap.
std::vector<Range> buffersAcross32Bits(std::uint64_t bytesEach);

} // namespace vrs
