#pragma once

#include "device/launch_shape.h"
#include "opencl/memory_hook.h"

#include <functional>
#include <memory>
#include <optional>
#include <string>

namespace vrs {

struct SessionOptions {
    /// Null in a real test.
    std::shared_ptr<MemoryHook> hook;
    /// If empty, the best one for this kind of device.
    std::optional<LaunchShape> shape;
    /// The kernels for heat and the exercises take as long to build as the others, so they can wait until they are
    /// needed.
    bool beginsWithSweepsAlone = false;
    /// If not empty, receives the build log and the binary.
    std::string dumpFolder;
    /// A caller's own cl_context and cl_device_id.
    void* context = nullptr;
    void* device = nullptr;
    std::function<void()> beforeBuild = [] {};
    std::function<void()> beforeFirstLaunch = [] {};
};

} // namespace vrs
