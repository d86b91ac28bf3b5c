#pragma once

#include "device/device.h"
#include "opencl/session_options.h"

#include <CL/opencl.hpp>
#include <map>

namespace vrs {

/// One device with its queue and the built kernels.
struct Session {
    Session(const DeviceInfo& info, const SessionOptions& options);

    /// Builds the kernels in this shape, or in the nearest that the device allows.
    void buildFor(LaunchShape wanted, const DeviceInfo& info, const SessionOptions& options);

    /// The same in the middle of a run, after `tallies` or `sweepsAlone` has changed.
    void rebuild(const DeviceInfo& info, const SessionOptions& options);
    void launch(const cl::Kernel& kernel, std::size_t groups);
    /// False if the device has no matrix units that we can use.
    bool buildMatrixKernels(const DeviceInfo& info, const SessionOptions& options);

    /// Free memory as the OpenCL driver knows it; only AMD's does.
    [[nodiscard]] std::optional<std::uint64_t> freeBytes() const;

    /// 0 for a CPU, whose maker is not its driver's.
    std::uint32_t gpuVendorId;
    cl::Device device;
    cl::Context context;
    cl::CommandQueue queue;
    cl::Program program;
    cl::Kernel fill;
    cl::Kernel check;
    cl::Kernel compute;
    cl::Kernel heat;
    /// By Exercise::Kind.
    std::array<cl::Kernel, 6> exercises;
    /// How many work-groups keep every compute unit busy for a while.
    std::size_t exerciseGroups = 0;
    std::uint32_t localWords = 0;
    bool hasDoubles = false;
    LaunchShape shape;
    /// How many copies of the tally the kernels are built to keep. Even unused, the code for more than one costs speed.
    std::uint32_t tallies = 1;
    bool sweepsAlone = false;
    /// The kernels' counters, with room for all copies.
    cl::Buffer tally;
    /// Null in a real test.
    std::shared_ptr<MemoryHook> hook;
    /// Belongs to the hook.
    cl::Buffer hookState;

private:
    /// Empty until the kernels have been rebuilt.
    std::function<void()> beforeFirstLaunch_;
    std::map<cl_kernel, std::size_t> mostGroups_;
};

} // namespace vrs
