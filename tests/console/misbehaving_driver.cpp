// An OpenCL layer that misbehaves beneath the release binary. Each BAD_* variable in the environment asks for one
// thing; stages.cpp lists them. Buffers of 1 MiB and more count from 0. A file BAD_STALL_ONCE delays one launch.
#include "kernels/layout.h"
#include "layer.h"
#include "stages.h"

#include <CL/cl_layer.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <mutex>
#include <random>
#include <string>
#include <thread>
#include <tuple>
#include <utility>
#include <vector>

namespace {

cl_icd_dispatch layer;
std::mutex buffersMutex;
std::vector<std::pair<cl_mem, std::size_t>> buffers;
thread_local cl_mem launchedBuffer;
thread_local vrs::kernel::Launch arguments;
thread_local bool continuesSweep;
thread_local bool onSecondDevice;
thread_local std::chrono::steady_clock::time_point lastPolled;

using namespace standin;

bool from(const char* name) {
    return hasReached(name) && (setting("BAD_SECOND_DEVICE_ONLY") < 0 || onSecondDevice);
}

bool spoilsNow() {
    return std::getenv("BAD_SPOIL_FROM") == nullptr || hasReached("BAD_SPOIL_FROM");
}

long numberOf(cl_mem memory) {
    const std::lock_guard lock(buffersMutex);
    const auto found = std::ranges::find(buffers, memory, &std::pair<cl_mem, std::size_t>::first);
    return found == buffers.end() ? -2 : found - buffers.begin();
}

bool overcommitted(cl_mem memory) {
    const auto number = numberOf(memory);
    const std::lock_guard lock(buffersMutex);
    long mebibytes = 0;
    for (long i = 0; i <= number; ++i)
        mebibytes += static_cast<long>(buffers[i].second >> 20);
    return setting("BAD_REAL_MIB") >= 0 && mebibytes > setting("BAD_REAL_MIB");
}

cl_context createContext(const cl_context_properties* properties, cl_uint count, const cl_device_id* devices,
                         void (*notify)(const char*, const void*, std::size_t, void*), void* data, cl_int* status) {
    if (setting("BAD_CONTEXT_ERROR") < 0)
        return driver->clCreateContext(properties, count, devices, notify, data, status);
    *status = static_cast<cl_int>(-setting("BAD_CONTEXT_ERROR"));
    return nullptr;
}

cl_command_queue createQueue(cl_context context, cl_device_id device, cl_command_queue_properties flags,
                             cl_int* status) {
    onSecondDevice = !isBasic(device);
    return driver->clCreateCommandQueue(context, device, flags, status);
}

// BAD_SOURCE_FROM and BAD_SOURCE_TO make a broken copy of the kernels.
cl_program createProgram(cl_context context, cl_uint count, const char** texts, const std::size_t* lengths,
                         cl_int* status) {
    if (std::strstr(texts[0], "kernel void contend") != nullptr)
        enter("contend");
    const char* original = std::getenv("BAD_SOURCE_FROM");
    if (original == nullptr)
        return driver->clCreateProgramWithSource(context, count, texts, lengths, status);
    std::string source = texts[0];
    const auto at = source.find(original);
    if (at == std::string::npos)
        source = "#error The kernels no longer have the text that this test edits.";
    else
        source.replace(at, std::strlen(original), std::getenv("BAD_SOURCE_TO"));
    const char* text = source.c_str();
    return driver->clCreateProgramWithSource(context, 1, &text, nullptr, status);
}

cl_int buildProgram(cl_program program, cl_uint count, const cl_device_id* devices, const char* flags,
                    void (*notify)(cl_program, void*), void* data) {
    enter("clBuildProgram");
    // These variants are built for one short run, and the optimiser would take most of its time.
    const bool once = std::getenv("BAD_SOURCE_FROM") != nullptr || setting("BAD_GROUP_LIMIT") > 0;
    const auto chosen = std::string(flags) + (once ? " -cl-opt-disable" : "");
    return driver->clBuildProgram(program, count, devices, setting("BAD_BUILD") > 0 ? "-Dload=" : chosen.c_str(),
                                  notify, data);
}

cl_mem createBuffer(cl_context context, cl_mem_flags flags, std::size_t bytes, void* host, cl_int* status) {
    if (launchedBuffer != nullptr)
        enter("clCreateBuffer");
    cl_mem memory = driver->clCreateBuffer(context, flags, bytes, host, status);
    const std::lock_guard lock(buffersMutex);
    if (memory != nullptr && bytes >= 1 << 20 && (flags & CL_MEM_ALLOC_HOST_PTR) == 0)
        buffers.emplace_back(memory, bytes);
    return memory;
}

cl_int releaseBuffer(cl_mem memory) {
    enter("clReleaseMemObject");
    if (const auto number = numberOf(memory); number >= 0 && overcommitted(memory)) {
        const std::lock_guard lock(buffersMutex);
        buffers[number] = {};
    }
    return driver->clReleaseMemObject(memory);
}

// A busy computer cuts a sweep into more launches. They count as one, so that a number always means the same moment.
void noteArguments(const vrs::kernel::Launch& next) {
    const auto sweepOf = [](const vrs::kernel::Launch& launch) {
        return std::tuple(launch.baseLow, launch.lanes, launch.writes, launch.expected.key, launch.expected.words[0],
                          launch.written.key, launch.written.words[0]);
    };
    continuesSweep = next.first > arguments.first && sweepOf(next) == sweepOf(arguments);
    arguments = next;
}

cl_int setArgument(cl_kernel kernel, cl_uint index, std::size_t size, const void* value) {
    if (index == 0)
        launchedBuffer = *static_cast<const cl_mem*>(value);
    if (index == 3 && size == sizeof arguments)
        noteArguments(*static_cast<const vrs::kernel::Launch*>(value));
    if (index == 3 && from("BAD_ARGUMENT_FROM")) {
        std::vector words(static_cast<const cl_uint*>(value),
                          static_cast<const cl_uint*>(value) + size / sizeof(cl_uint));
        words.at(setting("BAD_ARGUMENT_WORD")) = 0;
        return driver->clSetKernelArg(kernel, index, size, words.data());
    }
    return driver->clSetKernelArg(kernel, index, size, value);
}

// A posing GPU has a link that is far slower than its memory.
void crossLink(std::size_t bytes) {
    const double linkBytesPerSecond = setting("BAD_SLOWER_LINK") > 0 ? 15e6 : 150e6;
    if (setting("BAD_POSE_AS_GPU") > 0 && bytes >= 256 << 10)
        std::this_thread::sleep_for(std::chrono::duration<double>(static_cast<double>(bytes) / linkBytesPerSecond));
}

bool hasSpilled(long buffer) {
    const char* signalFile = std::getenv("BAD_SLOW_ONCE_THIS_EXISTS");
    return (setting("BAD_SLOW_BUFFER") < 0 || buffer == setting("BAD_SLOW_BUFFER")) &&
           (from("BAD_SLOW_FROM") || (signalFile != nullptr && std::filesystem::exists(signalFile)));
}

// Faults that owe nothing to the product's own simulator.
void spoilMemory(cl_command_queue queue, long buffer, bool newSweep) {
    cl_uint word = 0;
    if (buffer == setting("BAD_ZERO_BUFFER"))
        driver->clEnqueueFillBuffer(queue, launchedBuffer, &word, sizeof word, 0, 4 << 20, 0, nullptr, nullptr);
    if (newSweep && isAt("BAD_WIPE_AT"))
        for (const auto& [memory, bytes] : buffers)
            driver->clEnqueueFillBuffer(queue, memory, &word, sizeof word, 0, bytes, 0, nullptr, nullptr);
    if (newSweep && isAt("BAD_UPSET_AT"))
        for (const auto& [memory, bytes] : buffers)
            for (std::size_t offset = 0; offset < bytes; offset += 24 << 10)
                driver->clEnqueueFillBuffer(queue, memory, &word, sizeof word, offset, 256, 0, nullptr, nullptr);
    for (std::size_t offset = 0; buffer == setting("BAD_STRIPED_BUFFER") && offset < 4 << 20; offset += 64 << 10)
        driver->clEnqueueFillBuffer(queue, launchedBuffer, &word, sizeof word, offset, 8 << 10, 0, nullptr, nullptr);
    if (buffer == setting("BAD_STUCK_BUFFER")) {
        driver->clEnqueueReadBuffer(queue, launchedBuffer, CL_TRUE, 4100, sizeof word, &word, 0, nullptr, nullptr);
        word |= 1U << 13;
        driver->clEnqueueWriteBuffer(queue, launchedBuffer, CL_TRUE, 4100, sizeof word, &word, 0, nullptr, nullptr);
    }
}

// After an idle gap, a block at the start of the launch's range is lost, wherever the launch really begins.
void spoilStep(cl_command_queue queue) {
    static auto launched = std::chrono::steady_clock::now();
    const cl_uint zero = 0;
    const bool idle = lastPolled > launched;
    launched = std::chrono::steady_clock::now();
    if (idle && launched - lastPolled > std::chrono::microseconds(setting("BAD_STEP_MICROSECONDS")) &&
        arguments.count >= 16 << 10)
        driver->clEnqueueFillBuffer(queue, launchedBuffer, &zero, sizeof zero, arguments.first * std::size_t{16}, 128,
                                    0, nullptr, nullptr);
}

cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const std::size_t* offset,
              const std::size_t* items, const std::size_t* group, cl_uint waits, const cl_event* waitList,
              cl_event* event) {
    const bool newSweep = !std::exchange(continuesSweep, false);
    if (newSweep)
        countLaunch();
    hangIf(from("BAD_HANG_FROM"));
    if (from("BAD_ABORT_FROM"))
        std::abort();
    if (from("BAD_MISBEHAVE_FROM"))
        enter("launch");
    if (newSweep && isAt("BAD_ERROR_AT"))
        return setting("BAD_ERROR_CODE") > 0 ? static_cast<cl_int>(-setting("BAD_ERROR_CODE")) : CL_OUT_OF_RESOURCES;
    if (newSweep && isAt("BAD_FREEZE_AT"))
        std::this_thread::sleep_for(std::chrono::seconds(6));
    if (std::remove("BAD_STALL_ONCE") == 0)
        std::this_thread::sleep_for(std::chrono::milliseconds(1500));
    if (overcommitted(launchedBuffer))
        return CL_MEM_OBJECT_ALLOCATION_FAILURE;
    if (from("BAD_DROP_FROM") || (newSweep && isAt("BAD_DROP_AT")))
        return CL_SUCCESS;
    const auto buffer = numberOf(launchedBuffer);
    if (hasSpilled(buffer))
        crossLink(*items * 32);
    if (spoilsNow() && setting("BAD_STEP_MICROSECONDS") > 0)
        spoilStep(queue);
    if (spoilsNow())
        spoilMemory(queue, buffer, newSweep);
    return driver->clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, items, group, waits, waitList, event);
}

bool spoilsTransfer(const char* every) {
    static long transfers = 0;
    return setting(every) > 0 && spoilsNow() && ++transfers % setting(every) == 0;
}

// The first word, which in the counters is a receipt, or one at random.
std::size_t spoiltWord(std::size_t bytes) {
    static std::minstd_rand random(1);
    return setting("BAD_FIRST_WORD") > 0 ? 0 : random() % (bytes / sizeof(cl_uint));
}

cl_int readBuffer(cl_command_queue queue, cl_mem memory, cl_bool blocking, std::size_t offset, std::size_t bytes,
                  void* out, cl_uint waits, const cl_event* waitList, cl_event* event) {
    crossLink(bytes);
    // Only the counters are read without blocking and with an event.
    static bool corrupted = false;
    const bool corrupt =
        event != nullptr && (from("BAD_CORRUPT_FROM") || (from("BAD_CORRUPT_AT") && !std::exchange(corrupted, true)));
    const bool garbled = from("BAD_GARBLE_FROM");
    const bool spoilt = spoilsTransfer("BAD_DOWNLOAD_EVERY");
    const auto status = driver->clEnqueueReadBuffer(queue, memory, corrupt || spoilt || garbled ? CL_TRUE : blocking,
                                                    offset, bytes, out, waits, waitList, event);
    if (corrupt)
        static_cast<cl_uint*>(out)[setting("BAD_CORRUPT_WORD")] += 4;
    if (garbled)
        std::generate_n(static_cast<cl_uint*>(out), bytes / sizeof(cl_uint), std::mt19937());
    if (spoilt)
        static_cast<cl_uint*>(out)[spoiltWord(bytes)] ^= 1U << 9;
    return status;
}

cl_int writeBuffer(cl_command_queue queue, cl_mem memory, cl_bool blocking, std::size_t offset, std::size_t bytes,
                   const void* in, cl_uint waits, const cl_event* waitList, cl_event* event) {
    crossLink(bytes);
    if (spoilsTransfer("BAD_UPLOAD_EVERY")) {
        std::vector words(static_cast<const cl_uint*>(in), static_cast<const cl_uint*>(in) + bytes / sizeof(cl_uint));
        words[spoiltWord(bytes)] ^= 1U << 9;
        return driver->clEnqueueWriteBuffer(queue, memory, CL_TRUE, offset, bytes, words.data(), waits, waitList,
                                            event);
    }
    return driver->clEnqueueWriteBuffer(queue, memory, blocking, offset, bytes, in, waits, waitList, event);
}

cl_int getEventInfo(cl_event event, cl_event_info query, std::size_t room, void* out, std::size_t* size) {
    const cl_int status = from("BAD_STATUS_FROM") ? -777 : CL_RUNNING;
    if (query == CL_EVENT_COMMAND_EXECUTION_STATUS && (from("BAD_STATUS_FROM") || from("BAD_NEVER_DONE_FROM")))
        return answer(&status, sizeof status, room, out, size);
    lastPolled = std::chrono::steady_clock::now();
    return driver->clGetEventInfo(event, query, room, out, size);
}

} // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" cl_int clGetLayerInfo(cl_layer_info /*query*/, std::size_t room, void* out, std::size_t* size) {
    const cl_layer_api_version version = CL_LAYER_API_VERSION_100;
    return answer(&version, sizeof version, room, out, size);
}

extern "C" cl_int clInitLayer(cl_uint /*entries*/, const cl_icd_dispatch* below, cl_uint* entries,
                              const cl_icd_dispatch** table) {
    requireKnownSettings();
    driver = below;
    layer = *below;
    misreportDevices(layer);
    layer.clCreateContext = createContext;
    layer.clCreateCommandQueue = createQueue;
    layer.clCreateProgramWithSource = createProgram;
    layer.clBuildProgram = buildProgram;
    layer.clCreateBuffer = createBuffer;
    layer.clReleaseMemObject = releaseBuffer;
    layer.clSetKernelArg = setArgument;
    layer.clEnqueueNDRangeKernel = launch;
    layer.clEnqueueReadBuffer = readBuffer;
    layer.clEnqueueWriteBuffer = writeBuffer;
    layer.clGetEventInfo = getEventInfo;
    *entries = sizeof layer / sizeof(void*);
    *table = &layer;
    return CL_SUCCESS;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
