#include "opencl/driver_error.h"

#include "base/text.h"
#include "system/files.h"

#include <CL/opencl.hpp>

namespace vrs {
namespace {

std::string statusText(cl_int status) {
    static const std::map<cl_int, const char*> names{
        {CL_DEVICE_NOT_AVAILABLE, "CL_DEVICE_NOT_AVAILABLE"},
        {CL_MEM_OBJECT_ALLOCATION_FAILURE, "CL_MEM_OBJECT_ALLOCATION_FAILURE"},
        {CL_OUT_OF_RESOURCES, "CL_OUT_OF_RESOURCES"},
        {CL_OUT_OF_HOST_MEMORY, "CL_OUT_OF_HOST_MEMORY"},
        {CL_INVALID_COMMAND_QUEUE, "CL_INVALID_COMMAND_QUEUE"}};
    return names.contains(status) ? fmt::format("{} ({})", status, names.at(status)) : std::to_string(status);
}

} // namespace

RunEnded endingFor(const std::exception& failure) {
    if (const auto* call = dynamic_cast<const cl::Error*>(&failure)) {
        const Values values{{"call", call->what()}, {"status", statusText(call->err())}};
        const bool full = call->err() == CL_MEM_OBJECT_ALLOCATION_FAILURE || call->err() == CL_OUT_OF_HOST_MEMORY;
        return full ? RunEnded{Ending::CouldNotStart, {Cause::OutOfMemory, values}}
                    : RunEnded{Ending::DeviceFailed, {Cause::CallFailed, values}};
    }
    if (const auto* driver = dynamic_cast<const DriverFailure*>(&failure))
        return {Ending::DeviceFailed, driver->cause};
    if (const auto* start = dynamic_cast<const StartFailure*>(&failure))
        return {Ending::CouldNotStart, start->cause};
    const auto text = plainText(failure.what());
    if (dynamic_cast<const InputError*>(&failure) != nullptr || dynamic_cast<const FileError*>(&failure) != nullptr)
        return {Ending::CouldNotStart, Cause::quoting(text)};
    return {Ending::CouldNotStart, {Cause::OwnBug, {{"what", text}}}};
}

} // namespace vrs
