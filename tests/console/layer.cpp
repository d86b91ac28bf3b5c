#include "layer.h"

#include "pocl.h"
#include "stages.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <thread>
#include <utility>

namespace standin {

const cl_icd_dispatch* driver;

void hangIf(bool condition) {
    if (condition)
        std::this_thread::sleep_for(std::chrono::hours(24));
}

void enter(const std::string& call) {
    const auto named = [&](const char* name) { return std::getenv(name) != nullptr && call == std::getenv(name); };
    hangIf(named("BAD_HANG_IN"));
    if (named("BAD_CRASH_IN")) {
        // PoCL's compiler has a handler that would swallow it.
        std::signal(SIGSEGV, SIG_DFL);
        std::raise(SIGSEGV);
    }
    if (named("BAD_EXIT_IN"))
        std::exit(static_cast<int>(setting("BAD_EXIT_CODE")));
    if (static bool dawdled = false; named("BAD_DAWDLE_IN") && !std::exchange(dawdled, true))
        std::this_thread::sleep_for(std::chrono::seconds(std::max(setting("BAD_DAWDLE_SECONDS"), 3L)));
    if (named("BAD_PRINT_IN")) {
        std::puts("A driver says hello");
        std::fflush(stdout);
    }
}

cl_int answer(const void* value, std::size_t bytes, std::size_t room, void* out, std::size_t* size) {
    if (out != nullptr)
        std::memcpy(out, value, std::min(bytes, room));
    if (size != nullptr)
        *size = bytes;
    return CL_SUCCESS;
}

bool isBasic(cl_device_id device) {
    std::array<char, 256> name{};
    driver->clGetDeviceInfo(device, CL_DEVICE_NAME, name.size(), name.data(), nullptr);
    return vrs::isPoclBasic(name.data());
}

} // namespace standin
