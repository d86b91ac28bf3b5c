#pragma once

#include "opencl/memory_hook.h"

#include <functional>
#include <memory>
#include <optional>
#include <string>

namespace vrs {

struct LaunchShape {
    /// A device's own limit lowers it. A group takes at most 512 vectors.
    std::size_t groupSize = 0;
    std::size_t vectorsPerItem = 0;
};

struct SessionOptions {
    /// Null in a real test.
    std::shared_ptr<MemoryHook> hook;
    /// If empty, the best one for this kind of device.
    std::optional<LaunchShape> shape;
    /// If not empty, receives the build log and the binary.
    std::string dumpFolder;
    /// A caller's own cl_context and cl_device_id.
    void* context = nullptr;
    void* device = nullptr;
    std::function<void()> beforeBuild = [] {};
    std::function<void()> afterBuild = [] {};
};

} // namespace vrs
