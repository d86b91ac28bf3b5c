// Stands in for libOpenCL at link time, so that the programs start on a computer without it and can say so.
// openClLoaderPresent() loads the real one before the first call.
#include <CL/cl.h>
#include <dlfcn.h>

#include <tuple>

namespace {

template <typename Function>
struct Signature;
template <typename Returned, typename... Parameters>
struct Signature<Returned(Parameters...)> {
    using Result = Returned;
    template <int Number>
    using Parameter = std::tuple_element_t<Number - 1, std::tuple<Parameters...>>;
};

} // namespace

#define PARAMETER(name, n) Signature<decltype(name)>::Parameter<n> argument##n
#define ARGUMENT(name, n) argument##n
#define LIST1(each, name) each(name, 1)
#define LIST2(each, name) LIST1(each, name), each(name, 2)
#define LIST3(each, name) LIST2(each, name), each(name, 3)
#define LIST4(each, name) LIST3(each, name), each(name, 4)
#define LIST5(each, name) LIST4(each, name), each(name, 5)
#define LIST6(each, name) LIST5(each, name), each(name, 6)
#define LIST7(each, name) LIST6(each, name), each(name, 7)
#define LIST8(each, name) LIST7(each, name), each(name, 8)
#define LIST9(each, name) LIST8(each, name), each(name, 9)
#define LIST10(each, name) LIST9(each, name), each(name, 10)

// RTLD_NEXT also finds a library that was preloaded to trace the calls.
#define FORWARD(name, count)                                                                                           \
    extern "C" [[gnu::visibility("hidden")]] Signature<decltype(name)>::Result name(LIST##count(PARAMETER, name)) {    \
        static auto* const real = reinterpret_cast<decltype(&(name))>(dlsym(RTLD_NEXT, #name));                        \
        return real(LIST##count(ARGUMENT, name));                                                                      \
    }

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
FORWARD(clBuildProgram, 6)
FORWARD(clCreateBuffer, 5)
FORWARD(clCreateCommandQueue, 4)
FORWARD(clCreateContext, 6)
FORWARD(clCreateKernel, 3)
FORWARD(clCreateProgramWithSource, 5)
FORWARD(clEnqueueCopyBuffer, 9)
FORWARD(clEnqueueFillBuffer, 9)
FORWARD(clEnqueueMapBuffer, 10)
FORWARD(clEnqueueNDRangeKernel, 9)
FORWARD(clEnqueueReadBuffer, 9)
FORWARD(clEnqueueUnmapMemObject, 6)
FORWARD(clEnqueueWriteBuffer, 9)
FORWARD(clFinish, 1)
FORWARD(clFlush, 1)
FORWARD(clGetDeviceIDs, 5)
FORWARD(clGetDeviceInfo, 5)
FORWARD(clGetEventInfo, 5)
FORWARD(clGetEventProfilingInfo, 5)
FORWARD(clGetKernelWorkGroupInfo, 6)
FORWARD(clGetPlatformIDs, 3)
FORWARD(clGetPlatformInfo, 5)
FORWARD(clGetProgramBuildInfo, 6)
FORWARD(clGetProgramInfo, 5)
FORWARD(clReleaseCommandQueue, 1)
FORWARD(clReleaseContext, 1)
FORWARD(clReleaseDevice, 1)
FORWARD(clReleaseEvent, 1)
FORWARD(clReleaseKernel, 1)
FORWARD(clReleaseMemObject, 1)
FORWARD(clReleaseProgram, 1)
FORWARD(clRetainCommandQueue, 1)
FORWARD(clRetainContext, 1)
FORWARD(clRetainDevice, 1)
FORWARD(clRetainEvent, 1)
FORWARD(clRetainKernel, 1)
FORWARD(clRetainMemObject, 1)
FORWARD(clRetainProgram, 1)
FORWARD(clSetKernelArg, 4)
FORWARD(clWaitForEvents, 2)
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
