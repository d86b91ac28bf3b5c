// The linker sends the engine's launches through this file, so that it counts what the card did and not what was
// planned.
#include "load_steps.h"

#include "base/quantities.h"
#include "base/text.h"

#include <CL/opencl.hpp>

#include <algorithm>
#include <deque>

namespace vrs {
namespace {

bool timingLaunches = false;
std::deque<cl::Event> launchesInFlight;
cl_ulong lastLaunchEnd = 0;
std::vector<double> gapsBeforeLargeLaunches;

void collectFinishedLaunches() {
    constexpr cl_ulong leastNanosecondsOfLargeLaunch = 100'000;
    for (; !launchesInFlight.empty() &&
           launchesInFlight.front().getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>() == CL_COMPLETE;
         launchesInFlight.pop_front()) {
        const auto start = launchesInFlight.front().getProfilingInfo<CL_PROFILING_COMMAND_START>();
        const auto end = launchesInFlight.front().getProfilingInfo<CL_PROFILING_COMMAND_END>();
        if (lastLaunchEnd != 0 && start > lastLaunchEnd && end - start >= leastNanosecondsOfLargeLaunch)
            gapsBeforeLargeLaunches.push_back(static_cast<double>(start - lastLaunchEnd) / 1e9);
        lastLaunchEnd = end;
    }
}

} // namespace

void startTimingLaunches() {
    timingLaunches = true;
    lastLaunchEnd = 0;
    gapsBeforeLargeLaunches.clear();
}

void printLoadSteps() {
    timingLaunches = false;
    collectFinishedLaunches();
    std::vector<std::string> counts;
    for (const double least : {0.0005, 0.005, 0.05, 1.0})
        counts.push_back(fmt::format(
            "{} of {:g} ms",
            formatCount(std::ranges::count_if(gapsBeforeLargeLaunches, [&](double gap) { return gap >= least; })),
            least * 1000));
    fmt::print("Steps to full load, after a gap of at least: {}\n", joined(counts, ", "));
}

} // namespace vrs

extern "C" {
decltype(clEnqueueNDRangeKernel) __real_clEnqueueNDRangeKernel;

cl_int __wrap_clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                                     const std::size_t* offset, const std::size_t* items, const std::size_t* group,
                                     cl_uint waits, const cl_event* waitList, cl_event* event) {
    const bool timed = vrs::timingLaunches && event == nullptr;
    if (timed)
        vrs::collectFinishedLaunches();
    return __real_clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, items, group, waits, waitList,
                                         timed ? &vrs::launchesInFlight.emplace_back()() : event);
}
}
