#include "stages.h"

#include <dlfcn.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <map>
#include <mutex>
#include <optional>
#include <regex>
#include <string>

namespace standin {
namespace {

constexpr std::string_view moments =
    " ABORT_FROM ARGUMENT_FROM CORRUPT_AT CORRUPT_FROM DROP_AT DROP_FROM ERROR_AT FREEZE_AT GARBLE_FROM HANG_FROM "
    "MISBEHAVE_FROM NEVER_DONE_FROM SLOW_FROM"
    " SPOIL_FROM STATUS_FROM UPSET_AT WIPE_AT ";
constexpr std::string_view otherSettings =
    " ARGUMENT_WORD BUILD CLAIMED_MIB CONTEXT_ERROR CORRUPT_WORD CRASH_IN DAWDLE_IN DAWDLE_SECONDS DOWNLOAD_EVERY"
    " ERROR_CODE EXIT_CODE EXIT_IN FIRST_WORD GONE_ONCE_LISTED GROUP_LIMIT HANG_IN NAME PLATFORMS POSE_AS_GPU PRINT_IN"
    " REAL_MIB SECOND_DEVICE_ONLY SECOND_DEVICE_UNREADABLE SLOWER_LINK SLOW_BUFFER SLOW_ONCE_THIS_EXISTS SOURCE_FROM"
    " SOURCE_TO STEP_MICROSECONDS STRIPED_BUFFER STUCK_BUFFER TICK_MILLISECONDS UPLOAD_EVERY ZERO_BUFFER ";

std::mutex mutex;
long launches = 0;
/// How many launches there had been when each stage first began.
std::map<std::string, long> launchesBefore{{"opening", 0}};

void noteEvent(std::string_view line) {
    constexpr std::string_view testStarts = R"("test":{"id":")";
    const std::lock_guard lock(mutex);
    if (const auto at = line.find(testStarts); at != std::string_view::npos) {
        line.remove_prefix(at + testStarts.size());
        launchesBefore.emplace(line.substr(0, line.find('"')), launches);
    } else if (line.find(R"("card":{)") != std::string_view::npos) {
        launchesBefore.emplace("claim", launches);
    } else if (line.find(R"("examining":{)") != std::string_view::npos) {
        launchesBefore.emplace("follow-up", launches);
    }
}

std::optional<long> launchesSince(const char* name) {
    const char* value = std::getenv(name);
    const std::string moment = value != nullptr ? value : "";
    const auto colon = moment.find(':');
    const std::lock_guard lock(mutex);
    const auto stage = launchesBefore.find(moment.substr(0, colon));
    if (stage == launchesBefore.end())
        return std::nullopt;
    return launches - stage->second - (colon == std::string::npos ? 1 : std::stol(moment.substr(colon + 1)));
}

} // namespace

long setting(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? std::atol(value) : -1;
}

void requireKnownSettings() {
    for (char** entry = environ; *entry != nullptr; ++entry) {
        const std::string text = *entry;
        if (!text.starts_with("BAD_"))
            continue;
        const auto equals = text.find('=');
        const auto name = ' ' + text.substr(4, equals - 4) + ' ';
        if (otherSettings.find(name) == std::string_view::npos &&
            (moments.find(name) == std::string_view::npos ||
             !std::regex_match(text.substr(equals + 1), std::regex("[a-z][a-z0-9-]*(:[0-9]+)?")))) {
            std::fprintf(stderr, "The stand-in driver does not know the setting %s.\n", text.c_str());
            std::_Exit(97);
        }
    }
}

void countLaunch() {
    const std::lock_guard lock(mutex);
    ++launches;
}

bool hasReached(const char* name) {
    return launchesSince(name) >= 0;
}

bool isAt(const char* name) {
    return launchesSince(name) == 0;
}

} // namespace standin

// With this library in LD_PRELOAD, the events that a worker sends to its parent pass through here.
extern "C" ssize_t send(int socket, const void* bytes, std::size_t size, int flags) {
    standin::noteEvent({static_cast<const char*>(bytes), size});
    return reinterpret_cast<decltype(&send)>(dlsym(RTLD_NEXT, "send"))(socket, bytes, size, flags);
}

// With BAD_TICK_MILLISECONDS, each sleep lasts whole ticks, as on Windows.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
extern "C" int nanosleep(const timespec* wanted, timespec* left) {
    constexpr long second = 1'000'000'000;
    const long tick = std::max(standin::setting("BAD_TICK_MILLISECONDS") * 1'000'000, 1L);
    const long rounded = (wanted->tv_sec * second + wanted->tv_nsec + tick - 1) / tick * tick;
    const timespec longer{rounded / second, rounded % second};
    return reinterpret_cast<decltype(&nanosleep)>(dlsym(RTLD_NEXT, "nanosleep"))(&longer, left);
}
