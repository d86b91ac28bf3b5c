#include "system/host.h"

#include <array>
#include <csignal>
#include <cstdlib>

#include <dlfcn.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

namespace vrs {
namespace {

void (*stopHandler)() = nullptr;

fs::path folderIn(const char* variable) {
    const char* value = std::getenv(variable);
    return value != nullptr ? value : "";
}

} // namespace

std::string hostName() {
    std::array<char, 256> name{};
    gethostname(name.data(), name.size() - 1);
    return name.data();
}

std::uint32_t processId() {
    return static_cast<std::uint32_t>(getpid());
}

std::optional<std::uint64_t> availableCommitBytes() {
    return std::nullopt;
}

std::shared_ptr<void> holdCommit(std::uint64_t /*bytes*/) {
    return nullptr;
}

fs::path dataFolder() {
    const auto chosen = folderIn("XDG_DATA_HOME");
    return (chosen.is_absolute() ? chosen : folderIn("HOME") / ".local/share") / "vramscope";
}

std::uint64_t availableHostBytes() {
    return availableHostBytesUnder("/");
}

bool openClLoaderPresent() {
    return dlopen("libOpenCL.so.1", RTLD_NOW | RTLD_GLOBAL) != nullptr;
}

void setEnvironment(const char* name, const std::string& value) {
    value.empty() ? unsetenv(name) : setenv(name, value.c_str(), 1);
}

void* loadSystemLibrary(const char* name) {
    return dlopen(name, RTLD_NOW | RTLD_LOCAL);
}

void* findSymbol(void* library, const char* name) {
    return library != nullptr ? dlsym(library, name) : nullptr;
}

// The inhibitor lasts as long as `cat`, which ends when our end of its pipe closes, even if we are killed.
std::shared_ptr<void> keepAwake() {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0)
        return nullptr;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
    for (const int stream : {STDOUT_FILENO, STDERR_FILENO})
        posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_WRONLY, 0);
    std::array<std::string, 5> words{"systemd-inhibit", "--what=sleep:idle", "--who=VRAMscope",
                                     "--why=Testing GPU memory", "cat"};
    std::array<char*, words.size() + 1> arguments{};
    for (std::size_t i = 0; i < words.size(); ++i)
        arguments.at(i) = words.at(i).data();
    pid_t child = 0;
    const bool started = posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ) == 0;
    posix_spawn_file_actions_destroy(&actions);
    close(ends[0]);
    return {nullptr, [=](void*) {
                close(ends[1]);
                if (started && kill(child, SIGKILL) == 0)
                    waitpid(child, nullptr, 0);
            }};
}

void sleepBriefly(std::chrono::microseconds duration) {
    std::this_thread::sleep_for(duration);
}

double secondsSuspended() {
    timespec all{};
    timespec awake{};
    clock_gettime(CLOCK_BOOTTIME, &all);
    clock_gettime(CLOCK_MONOTONIC, &awake);
    return static_cast<double>(all.tv_sec - awake.tv_sec) + static_cast<double>(all.tv_nsec - awake.tv_nsec) / 1e9;
}

unsigned terminalColumns(bool standardError) {
    winsize size{};
    if (ioctl(standardError ? STDERR_FILENO : STDOUT_FILENO, TIOCGWINSZ, &size) != 0)
        return 0;
    return size.ws_col != 0 ? size.ws_col : 80;
}

void onStopSignal(void (*handler)()) {
    stopHandler = handler;
    for (const int signal : {SIGINT, SIGTERM})
        std::signal(signal, [](int) { stopHandler(); });
    // Under nohup the run must go on.
    if (std::signal(SIGHUP, [](int) { stopHandler(); }) == SIG_IGN)
        std::signal(SIGHUP, SIG_IGN);
}

void prepareConsole() {
    // The journal would take the place of a closed stream, and get all that is printed.
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
        if (fcntl(stream, F_GETFD) < 0)
            open("/dev/null", O_RDWR);
    // A closed pipe or a quota must not cost the reports.
    for (const int signal : {SIGPIPE, SIGXFSZ})
        std::signal(signal, SIG_IGN);
}

} // namespace vrs
