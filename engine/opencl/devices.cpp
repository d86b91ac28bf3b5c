#include "opencl/devices.h"

#include "base/text.h"
#include "device/answers.h"
#include "opencl/device_handles.h"
#include "opencl/driver_error.h"
#include "system/host.h"

#include <algorithm>

namespace vrs {
namespace {

// Spelled out, since older headers lack some of these and NVIDIA's PCI queries are in none.
enum Query : cl_device_info {
    PciBusInfoKhr = 0x410F,
    UuidKhr = 0x106A,
    LuidValidKhr = 0x106C,
    LuidKhr = 0x106D,
    CapabilityMajorNv = 0x4000,
    CapabilityMinorNv = 0x4001,
    KernelTimeoutNv = 0x4005,
    IntegratedMemoryNv = 0x4006,
    PciBusNv = 0x4008,
    PciSlotNv = 0x4009,
    PciDomainNv = 0x400A,
    TopologyAmd = 0x4037,
    BoardNameAmd = 0x4038,
    MemoryChannelsAmd = 0x4044,
};
constexpr cl_int noPlatformsKhr = -1001;
// A larger size is nonsense, and would not fit the journal.
constexpr cl_ulong mostBytesBelieved = cl_ulong{1} << 48;

std::vector<cl::Platform> platforms() {
    std::vector<cl::Platform> found;
    try {
        if (openClLoaderPresent())
            cl::Platform::get(&found);
    } catch (const cl::Error& error) {
        // Some loaders report no platforms as success, and then refuse to list none.
        if (error.err() != noPlatformsKhr && error.err() != CL_INVALID_VALUE)
            throw;
    }
    return found;
}

// memtestCL's numbering: GPUs, then accelerators, then the rest.
std::vector<cl::Device> devicesOf(const cl::Platform& platform) {
    std::vector<cl::Device> devices;
    // Older drivers lack the call with which the C++ wrapper keeps hold of a device.
    if (const auto version = platform.getInfo<CL_PLATFORM_VERSION>();
        version.starts_with("OpenCL 1.0") || version.starts_with("OpenCL 1.1"))
        throw StartFailure(Cause::OldOpenCl, {{"version", plainText(version)}});
    try {
        platform.getDevices(CL_DEVICE_TYPE_ALL, &devices);
    } catch (const cl::Error& error) {
        if (error.err() != CL_DEVICE_NOT_FOUND)
            throw;
    }
    std::ranges::stable_sort(devices, {}, [](const cl::Device& device) {
        const auto type = optionalInfo<cl_device_type>(device, CL_DEVICE_TYPE).value_or(0);
        return (type & CL_DEVICE_TYPE_GPU) != 0 ? 0 : (type & CL_DEVICE_TYPE_ACCELERATOR) != 0 ? 1 : 2;
    });
    return devices;
}

std::string pciText(std::optional<cl_uint> domain, unsigned bus, unsigned device, unsigned function) {
    return (domain ? fmt::format("{:04x}:", *domain) : "") + pciAddressText(bus, device, function);
}

std::string pciAddressOf(const cl::Device& device, std::uint32_t vendorId) {
    if (const auto pci = optionalInfo<std::array<cl_uint, 4>>(device, PciBusInfoKhr))
        return pciText((*pci)[0], (*pci)[1], (*pci)[2], (*pci)[3]);
    if (vendorId == nvidiaVendorId) {
        const auto bus = optionalInfo<cl_uint>(device, PciBusNv);
        const auto slot = optionalInfo<cl_uint>(device, PciSlotNv);
        if (bus && slot)
            return pciText(optionalInfo<cl_uint>(device, PciDomainNv), *bus, *slot >> 3, *slot & 7);
    }
    if (vendorId == amdVendorId)
        if (const auto topology = optionalInfo<std::array<cl_uchar, 24>>(device, TopologyAmd);
            topology && (*topology)[0] == 1)
            return pciText(std::nullopt, (*topology)[21], (*topology)[22], (*topology)[23]);
    return {};
}

std::string uuidOf(const cl::Device& device) {
    const auto bytes = optionalInfo<std::array<cl_uchar, 16>>(device, UuidKhr).value_or(std::array<cl_uchar, 16>{});
    std::string text;
    if (std::ranges::count(bytes, 0) == 16)
        return text;
    for (std::size_t i = 0; i < bytes.size(); ++i)
        text += fmt::format("{}{:02x}", i >= 4 && i <= 10 && i % 2 == 0 ? "-" : "", bytes.at(i));
    return text;
}

std::string typeOf(const cl::Device& device) {
    const auto type = device.getInfo<CL_DEVICE_TYPE>();
    // Simulators such as Oclgrind claim every type at once.
    return (type & CL_DEVICE_TYPE_CPU) != 0 ? "cpu" : (type & CL_DEVICE_TYPE_GPU) != 0 ? "gpu" : "accelerator";
}

// The names are part of the format of `--list --json`.
Values answersOf(const cl::Device& device) {
    const auto vendorId = device.getInfo<CL_DEVICE_VENDOR_ID>();
    const cl::Platform platform(device.getInfo<CL_DEVICE_PLATFORM>());
    Values answers{{"platform", plainText(platform.getInfo<CL_PLATFORM_NAME>())},
                   {"platform_version", plainText(platform.getInfo<CL_PLATFORM_VERSION>())},
                   {"name", plainText(device.getInfo<CL_DEVICE_NAME>())},
                   {"vendor", plainText(device.getInfo<CL_DEVICE_VENDOR>())},
                   {"vendor_id", vendorId},
                   {"driver", plainText(device.getInfo<CL_DRIVER_VERSION>())},
                   {"type", typeOf(device)},
                   {"memory_bytes", std::min(device.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>(), mostBytesBelieved)},
                   {"max_buffer_bytes", std::min(device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>(), mostBytesBelieved)},
                   {"pci_address", pciAddressOf(device, vendorId)},
                   {"uuid", uuidOf(device)}};
    const auto ask = [&](ValueName name, cl_device_info query) {
        if (const auto answer = optionalInfo<cl_uint>(device, query))
            answers.set(name, *answer);
    };
    ask("unified_memory", CL_DEVICE_HOST_UNIFIED_MEMORY);
    ask("compute_units", CL_DEVICE_MAX_COMPUTE_UNITS);
    if (vendorId == nvidiaVendorId) {
        ask("integrated_nv", IntegratedMemoryNv);
        ask("capability_major_nv", CapabilityMajorNv);
        ask("capability_minor_nv", CapabilityMinorNv);
        ask("kernel_timeout_nv", KernelTimeoutNv);
    }
    if (vendorId == amdVendorId) {
        ask("channels_amd", MemoryChannelsAmd);
        if (const auto board = optionalInfo<std::array<char, 256>>(device, BoardNameAmd))
            answers.set("board_name", plainText({board->data(), board->size()}));
    }
    if (optionalInfo<cl_bool>(device, LuidValidKhr).value_or(0) != 0)
        answers.set("luid", std::to_string(optionalInfo<std::uint64_t>(device, LuidKhr).value_or(0)));
    return answers;
}

} // namespace

void enumerateDevices(unsigned firstPlatform, const DeviceSink& beforeStep, const DeviceSink& found) {
    const auto attempt = [&](DeviceInfo& known, const auto& step) {
        try {
            step();
        } catch (const std::exception& failure) {
            known.problem = endingFor(failure).cause;
            found(known);
        }
    };
    std::vector<cl::Platform> all;
    DeviceInfo loader;
    attempt(loader, [&] { all = platforms(); });
    for (unsigned p = firstPlatform; p < all.size(); ++p) {
        std::vector<cl::Device> devices;
        DeviceInfo platform{.platformIndex = p};
        attempt(platform, [&] {
            beforeStep(platform);
            platform.platform = plainText(all[p].getInfo<CL_PLATFORM_NAME>());
            beforeStep(platform);
            devices = devicesOf(all[p]);
        });
        for (unsigned d = 0; d < devices.size(); ++d) {
            auto device = platform;
            device.deviceIndex = d;
            attempt(device, [&] {
                beforeStep(device);
                if ((optionalInfo<cl_device_type>(devices[d], CL_DEVICE_TYPE).value_or(0) & CL_DEVICE_TYPE_CPU) != 0)
                    device.kind = DeviceKind::Cpu;
                device = deviceFromAnswers(answersOf(devices[d]));
                device.platformIndex = p;
                device.deviceIndex = d;
                found(device);
            });
        }
    }
}

DeviceInfo infoOfHandle(void* device) {
    return deviceFromAnswers(answersOf(cl::Device(static_cast<cl_device_id>(device), true)));
}

cl::Device findDevice(const DeviceInfo& wanted) {
    const auto all = platforms();
    const auto devices =
        wanted.platformIndex < all.size() ? devicesOf(all[wanted.platformIndex]) : std::vector<cl::Device>();
    const auto isWanted = [&](const cl::Device& device) {
        const auto found = answersOf(device);
        return std::ranges::all_of(std::array<ValueName, 3>{"name", "pci_address", "uuid"},
                                   [&](ValueName name) { return found.text(name) == wanted.answers.text(name); });
    };
    if (wanted.deviceIndex < devices.size() && isWanted(devices[wanted.deviceIndex]))
        return devices[wanted.deviceIndex];
    // Cards can change places between two processes.
    for (const auto& device : devices)
        if (!wanted.uuid.empty() && uuidOf(device) == wanted.uuid)
            return device;
    throw StartFailure(Cause::DeviceGone, {{"name", wanted.name}});
}

} // namespace vrs
