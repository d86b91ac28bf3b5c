#include "opencl/driver_error.h"

#include "base/text.h"

#include <CL/opencl.hpp>

#include <map>

namespace vrs {

std::string explain(const std::exception& failure) {
    const auto* error = dynamic_cast<const cl::Error*>(&failure);
    if (error == nullptr)
        return plainText(failure.what());
    static const std::map<cl_int, const char*> names{
        {CL_DEVICE_NOT_AVAILABLE, "CL_DEVICE_NOT_AVAILABLE"},
        {CL_MEM_OBJECT_ALLOCATION_FAILURE, "CL_MEM_OBJECT_ALLOCATION_FAILURE"},
        {CL_OUT_OF_RESOURCES, "CL_OUT_OF_RESOURCES"},
        {CL_OUT_OF_HOST_MEMORY, "CL_OUT_OF_HOST_MEMORY"},
        {CL_INVALID_COMMAND_QUEUE, "CL_INVALID_COMMAND_QUEUE"}};
    const auto name = names.find(error->err());
    return say("{} failed with error {}.", error->what(),
               name == names.end() ? std::to_string(error->err()) : fmt::format("{} ({})", error->err(), name->second));
}

} // namespace vrs
