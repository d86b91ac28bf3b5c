#include "opencl/session.h"

#include "base/quantities.h"
#include "base/text.h"
#include "opencl/device_handles.h"
#include "opencl/driver_error.h"
#include "system/files.h"

#include <embedded/memorySource.h>
#include <embedded/sweepsSource.h>

#include <algorithm>
#include <bit>

namespace vrs {
namespace {

void build(Session& session, const DeviceInfo& info, const SessionOptions& options) {
    const std::string access = options.hook ? options.hook->source() : embedded::memorySource;
    session.program = cl::Program(session.context, access + embedded::sweepsSource);
    const auto flags = fmt::format("-cl-std=CL1.2 -DGROUP_SIZE={} -DVECTORS={}", session.shape.groupSize,
                                   session.shape.vectorsPerItem);
    const auto status = clBuildProgram(session.program(), 1, &session.device(), flags.c_str(), nullptr, nullptr);
    const auto log = session.program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(session.device);
    const auto dump = [&](const char* extension, std::string_view content) {
        const auto name = fmt::format("kernels-p{}-g{}.{}", info.platformIndex, info.deviceIndex, extension);
        writeAtomically(pathOf(options.dumpFolder) / name, content);
    };
    if (!options.dumpFolder.empty())
        dump("log", log);
    if (status != CL_SUCCESS)
        throw StartFailure(Cause::BuildFailed,
                           {{"status", std::to_string(status)}, {"log", plainText(log.substr(0, 600))}});
    if (!options.dumpFolder.empty())
        for (const auto& binary : session.program.getInfo<CL_PROGRAM_BINARIES>())
            if (!binary.empty())
                dump("bin", std::string(binary.begin(), binary.end()));
    session.fill = cl::Kernel(session.program, "fill");
    session.check = cl::Kernel(session.program, "check");
    session.compute = cl::Kernel(session.program, "compute");
}

std::size_t kernelGroupLimit(const Session& session) {
    std::size_t limit = session.shape.groupSize;
    for (const auto* kernel : {&session.fill, &session.check, &session.compute})
        limit = std::min(limit, kernel->getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(session.device));
    return std::max<std::size_t>(limit, 1);
}

} // namespace

Session::Session(const DeviceInfo& info, const SessionOptions& options)
    : gpuVendorId(info.kind == DeviceKind::Cpu ? 0 : info.vendorId),
      device(options.device != nullptr ? cl::Device(static_cast<cl_device_id>(options.device), true)
                                       : findDevice(info)) {
    try {
        // Without the platform, the choice of driver is left to the loader.
        const std::array<cl_context_properties, 3> properties{
            CL_CONTEXT_PLATFORM,
            reinterpret_cast<cl_context_properties>(cl::Platform(device.getInfo<CL_DEVICE_PLATFORM>())()), 0};
        context = options.context != nullptr ? cl::Context(static_cast<cl_context>(options.context), true)
                                             : cl::Context(device, properties.data());
        queue = cl::CommandQueue(context, device, CL_QUEUE_PROFILING_ENABLE);
    } catch (const cl::Error& error) {
        auto values = endingFor(error).cause.values;
        values["busy"] = error.err() == CL_DEVICE_NOT_AVAILABLE || error.err() == CL_INVALID_DEVICE;
        throw StartFailure(Cause::CannotOpen, values);
    }
    // 4 KiB for each group is fastest on both. A GPU wants it spread over more work-items, a CPU over fewer.
    buildFor(options.shape.value_or(info.kind == DeviceKind::Cpu ? LaunchShape{32, 8} : LaunchShape{128, 2}), info,
             options);
    std::array<char, MemoryHook::stateBytes> zeros{};
    hookState = cl::Buffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, zeros.size(), zeros.data());
}

void Session::buildFor(LaunchShape wanted, const DeviceInfo& info, const SessionOptions& options) {
    shape = wanted;
    auto& groupSize = shape.groupSize;
    if (const auto limit = std::min(device.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>(),
                                    device.getInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>().at(0));
        limit < groupSize)
        groupSize = std::bit_floor(limit);
    options.beforeBuild();
    build(*this, info, options);
    if (const auto limit = kernelGroupLimit(*this); limit < groupSize) {
        groupSize = std::bit_floor(limit);
        build(*this, info, options);
    }
    options.afterBuild();
}

std::optional<std::uint64_t> Session::freeBytes() const {
    constexpr cl_device_info freeMemoryAmd = 0x4039;
    if (gpuVendorId != amdVendorId)
        return std::nullopt;
    const auto kibibytes = optionalInfo<std::array<std::size_t, 2>>(device, freeMemoryAmd);
    return kibibytes ? std::optional(kibibytes->front() * KiB) : std::nullopt;
}

} // namespace vrs
