#include "opencl/session.h"

#include "base/quantities.h"
#include "base/text.h"
#include "device/answers.h"
#include "kernels/layout.h"
#include "memtests/steps.h"
#include "opencl/device_handles.h"
#include "opencl/driver_error.h"
#include "system/files.h"

#include <embedded/matrixSource.h>
#include <embedded/memorySource.h>
#include <embedded/sweepsSource.h>

#include <algorithm>
#include <bit>

namespace vrs {
namespace {

cl_int compile(const Session& session, cl::Program& program, const SessionOptions& options, const char* source,
               std::string_view moreFlags = {}) {
    program = cl::Program(session.context, (options.hook ? options.hook->source() : embedded::memorySource) + source);
    const auto flags =
        fmt::format("-cl-std=CL1.2 -DGROUP_SIZE={} -DVECTORS={} -DLOCAL_WORDS={} -DHAS_DOUBLE={:d} -DTALLIES={}{}",
                    session.shape.groupSize, session.shape.vectorsPerItem, session.localWords, session.hasDoubles,
                    session.tallies, moreFlags);
    return clBuildProgram(program(), 1, &session.device(), flags.c_str(), nullptr, nullptr);
}

void build(Session& session, const DeviceInfo& info, const SessionOptions& options) {
    const auto status = compile(session, session.program, options, embedded::sweepsSource,
                                session.sweepsAlone ? " -DSWEEPS_ALONE" : "");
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
    if (session.sweepsAlone)
        return;
    session.heat = cl::Kernel(session.program, "heat");
    std::ranges::copy(std::array{cl::Kernel(session.program, "readCache"), cl::Kernel(session.program, "marchLocal"),
                                 cl::Kernel(session.program, "calculate"), session.heat},
                      session.exercises.begin());
}

std::size_t kernelGroupLimit(const Session& session) {
    std::size_t limit = session.shape.groupSize;
    for (const auto& kernel : {session.fill, session.check, session.compute, session.heat, session.exercises[0],
                               session.exercises[1], session.exercises[2]})
        if (kernel() != nullptr)
            limit = std::min(limit, kernel.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(session.device));
    return std::max<std::size_t>(limit, 1);
}

} // namespace

Session::Session(const DeviceInfo& info, const SessionOptions& options)
    : gpuVendorId(info.kind == DeviceKind::Cpu ? 0 : info.vendorId),
      device(options.device != nullptr ? cl::Device(static_cast<cl_device_id>(options.device), true)
                                       : findDevice(info)),
      hook(options.hook) {
    try {
        // Without the platform, the choice of driver is left to the loader.
        const std::array<cl_context_properties, 3> properties{
            CL_CONTEXT_PLATFORM,
            reinterpret_cast<cl_context_properties>(cl::Platform(device.getInfo<CL_DEVICE_PLATFORM>())()), 0};
        context = options.context != nullptr ? cl::Context(static_cast<cl_context>(options.context), true)
                                             : cl::Context(device, properties.data());
        queue = cl::CommandQueue(context, device, CL_QUEUE_PROFILING_ENABLE);
    } catch (const cl::Error& error) {
        auto [code, values] = endingFor(error).cause;
        if (code == Cause::OutOfMemory)
            throw;
        values.set("busy", error.err() == CL_DEVICE_NOT_AVAILABLE || error.err() == CL_INVALID_DEVICE);
        throw StartFailure(Cause::CannotOpen, values);
    }
    sweepsAlone = options.beginsWithSweepsAlone;
    const bool cpu = info.kind == DeviceKind::Cpu;
    const auto units = optionalInfo<cl_uint>(device, CL_DEVICE_MAX_COMPUTE_UNITS).value_or(1);
    // OpenCLOn12 reports one compute unit for any card.
    exerciseGroups = cpu ? 4 * std::max(units, 2U) : 16 * std::max(units, 16U);
    // Several groups share a compute unit's local memory, and at this size they fill most of it. A CPU has none.
    localWords = static_cast<std::uint32_t>(
        (cpu ? 4 * KiB : std::clamp<cl_ulong>(device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>(), 5 * KiB, 32 * KiB) - KiB) /
        wordBytes);
    hasDoubles = optionalInfo<cl_device_fp_config>(device, CL_DEVICE_DOUBLE_FP_CONFIG).value_or(0) != 0 &&
                 device.getInfo<CL_DEVICE_EXTENSIONS>().find("cl_khr_fp64") != std::string::npos;

    // 4 KiB for each group is fastest on both. A GPU wants it spread over more work-items, a CPU over fewer.
    buildFor(options.shape.value_or(info.kind == DeviceKind::Cpu ? LaunchShape{32, 8} : LaunchShape{128, 2}), info,
             options);
    tally = cl::Buffer(context, CL_MEM_READ_WRITE, kernel::TallyCopies * sizeof(kernel::Tally));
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
    options.beforeFirstLaunch();
    if (exercises[Exercise::MatrixOfBytes]() != nullptr && !buildMatrixKernels(info, options))
        throw StartFailure(Cause::BuildFailed);
}

void Session::rebuild(const DeviceInfo& info, const SessionOptions& options) {
    buildFor(shape, info, options);
    beforeFirstLaunch_ = options.beforeFirstLaunch;
    mostGroups_.clear();
}

// Some drivers finish compiling at a kernel's first launch of each size, which must not be taken for a freeze.
void Session::launch(const cl::Kernel& kernel, std::size_t groups) {
    const bool mayCompile = beforeFirstLaunch_ && groups > mostGroups_[kernel()];
    if (mayCompile)
        beforeFirstLaunch_();
    queue.enqueueNDRangeKernel(kernel, cl::NullRange, groups * shape.groupSize, shape.groupSize);
    if (mayCompile) {
        mostGroups_[kernel()] = groups;
        queue.finish();
    }
}

bool Session::buildMatrixKernels(const DeviceInfo& info, const SessionOptions& options) {
    constexpr std::size_t warpSize = 32;
    const auto capability = computeCapabilityOf(info);
    if (capability < turingCapability || shape.groupSize % warpSize != 0)
        return false;
    cl::Program matrix;
    options.beforeBuild();
    const auto status = compile(*this, matrix, options, embedded::matrixSource,
                                fmt::format(" -DHAS_WIDE_SHAPES={:d}", capability > turingCapability));
    options.beforeFirstLaunch();
    if (status != CL_SUCCESS)
        return false;
    exercises[Exercise::MatrixOfHalves] = cl::Kernel(matrix, "multiplyHalves");
    exercises[Exercise::MatrixOfBytes] = cl::Kernel(matrix, "multiplyBytes");
    return true;
}

std::optional<std::uint64_t> Session::freeBytes() const {
    constexpr cl_device_info freeMemoryAmd = 0x4039;
    if (gpuVendorId != amdVendorId)
        return std::nullopt;
    const auto kibibytes = optionalInfo<std::array<std::size_t, 2>>(device, freeMemoryAmd);
    return kibibytes ? std::optional(kibibytes->front() * KiB) : std::nullopt;
}

} // namespace vrs
