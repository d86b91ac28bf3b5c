// What the parts of the stand-in driver share.
#pragma once

#include <CL/cl_layer.h>

#include <string>

namespace standin {

/// The real driver.
extern const cl_icd_dispatch* driver;

void hangIf(bool condition);
/// Hangs, crashes, exits, dawdles or prints, if a setting names this call.
void enter(const std::string& call);
/// Answers a query as OpenCL does.
cl_int answer(const void* value, std::size_t bytes, std::size_t room, void* out, std::size_t* size);
bool isBasic(cl_device_id device);

/// Takes over the calls that list and describe platforms and devices.
void misreportDevices(cl_icd_dispatch& layer);

} // namespace standin
