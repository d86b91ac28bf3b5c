#include "layer.h"
#include "stages.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>
#include <filesystem>

namespace standin {
namespace {

auto* const brokenPlatform = reinterpret_cast<cl_platform_id>(&driver);

// A broken platform, then the real one twice.
cl_int getPlatforms(cl_uint room, cl_platform_id* platforms, cl_uint* count) {
    if (setting("BAD_PLATFORMS") < 0)
        return driver->clGetPlatformIDs(room, platforms, count);
    std::array<cl_platform_id, 3> all{brokenPlatform};
    driver->clGetPlatformIDs(1, &all[1], nullptr);
    all[2] = all[1];
    std::copy_n(all.begin(), std::min(room, 3U), platforms);
    if (count != nullptr)
        *count = 3;
    return CL_SUCCESS;
}

cl_int getPlatformInfo(cl_platform_id platform, cl_platform_info query, std::size_t room, void* out,
                       std::size_t* size) {
    if (platform == brokenPlatform)
        enter("the broken platform");
    return platform == brokenPlatform ? CL_INVALID_PLATFORM
                                      : driver->clGetPlatformInfo(platform, query, room, out, size);
}

cl_int getDevices(cl_platform_id platform, cl_device_type type, cl_uint room, cl_device_id* devices, cl_uint* count) {
    enter("clGetDeviceIDs");
    // The listing and the test each have a process of their own, and the folder tells the second from the first.
    static const bool gone =
        setting("BAD_GONE_ONCE_LISTED") > 0 &&
        !std::filesystem::create_directories(std::filesystem::path(std::getenv("XDG_DATA_HOME")) / "listed");
    if (gone)
        return CL_DEVICE_NOT_FOUND;
    return driver->clGetDeviceIDs(platform, type, room, devices, count);
}

cl_int getDeviceInfo(cl_device_id device, cl_device_info query, std::size_t room, void* out, std::size_t* size) {
    const auto give = [&](auto value) { return answer(&value, sizeof value, room, out, size); };
    if (const char* name = std::getenv("BAD_NAME"); name != nullptr && query == CL_DEVICE_NAME)
        return answer(name, std::strlen(name) + 1, room, out, size);
    if (query == CL_DEVICE_GLOBAL_MEM_SIZE && setting("BAD_SECOND_DEVICE_UNREADABLE") > 0 && !isBasic(device))
        return CL_OUT_OF_RESOURCES;
    if (query == CL_DEVICE_MAX_WORK_GROUP_SIZE && setting("BAD_GROUP_LIMIT") > 0)
        return give(static_cast<std::size_t>(setting("BAD_GROUP_LIMIT")));
    if (query == CL_DEVICE_MAX_MEM_ALLOC_SIZE)
        return give(cl_ulong{4 << 20});
    if (query == CL_DEVICE_GLOBAL_MEM_SIZE && setting("BAD_CLAIMED_MIB") > 0)
        return give(static_cast<cl_ulong>(setting("BAD_CLAIMED_MIB")) << 20);
    switch (setting("BAD_POSE_AS_GPU") > 0 ? query : 0) {
    case CL_DEVICE_TYPE:
        return give(cl_device_type{CL_DEVICE_TYPE_GPU});
    case CL_DEVICE_HOST_UNIFIED_MEMORY:
        return give(cl_bool{CL_FALSE});
    case CL_DEVICE_VENDOR_ID:
        return give(cl_uint{0x10DE});
    case CL_DEVICE_PCI_BUS_INFO_KHR:
        return give(cl_device_pci_bus_info_khr{0xAB, isBasic(device) ? 1U : 2U, 0, 0});
    default:
        return driver->clGetDeviceInfo(device, query, room, out, size);
    }
}

} // namespace

void misreportDevices(cl_icd_dispatch& layer) {
    layer.clGetPlatformIDs = getPlatforms;
    layer.clGetPlatformInfo = getPlatformInfo;
    layer.clGetDeviceIDs = getDevices;
    layer.clGetDeviceInfo = getDeviceInfo;
}

} // namespace standin
