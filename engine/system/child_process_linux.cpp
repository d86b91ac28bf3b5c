#include "system/child_process.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <fcntl.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <system_error>
#include <unistd.h>

namespace vrs {
namespace {

constexpr int workerSocket = 3;

bool sendAll(int socket, std::string_view bytes) {
    while (!bytes.empty()) {
        const auto sent = ::send(socket, bytes.data(), bytes.size(), MSG_NOSIGNAL);
        if (sent >= 0)
            bytes.remove_prefix(static_cast<std::size_t>(sent));
        else if (errno != EINTR)
            return false;
    }
    return true;
}

// Only these signals come from a process's own code. Others come from a limit, a batch system or a person.
bool isCrash(int signal) {
    return std::ranges::count(std::array{SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP, SIGSYS}, signal) > 0;
}

} // namespace

struct ChildProcess::Handles {
    pid_t process = 0;
    int socket = -1;
    std::optional<Exit> exit;
};

ChildProcess::ChildProcess() : handles_(std::make_unique<Handles>()) {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
        throw std::system_error(errno, std::generic_category(), "Starting a worker");
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], workerSocket);
    posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);

    // Ctrl+C and Slurm signal every process of a job. Only the parent is to act on that.
    sigset_t blocked;
    sigemptyset(&blocked);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP})
        sigaddset(&blocked, signal);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &blocked);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);

    std::string flag(workerArgument);
    auto socket = std::to_string(workerSocket);
    const std::array<char*, 5> arguments{program_invocation_name, flag.data(), socket.data(), socket.data()};
    const int error =
        posix_spawn(&handles_->process, "/proc/self/exe", &actions, &attributes, arguments.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    if (error != 0) {
        close(ends[0]);
        throw std::system_error(error, std::generic_category(), "Starting a worker");
    }
    handles_->socket = ends[0];
}

// The wait lets the card's memory come free. It is bounded, since a process that is stuck in the kernel cannot die.
ChildProcess::~ChildProcess() {
    if (!exit())
        kill(handles_->process, SIGKILL);
    for (int waited = 0; waited < 1000 && !exit(); ++waited)
        usleep(2000);
    close(handles_->socket);
}

void ChildProcess::send(std::string_view bytes) {
    sendAll(handles_->socket, bytes);
}

std::string ChildProcess::receive() {
    std::string bytes;
    std::array<char, 16384> part{};
    for (ssize_t got = 0;
         bytes.size() < 1 << 22 && (got = recv(handles_->socket, part.data(), part.size(), MSG_DONTWAIT)) > 0;)
        bytes.append(part.data(), static_cast<std::size_t>(got));
    return bytes;
}

std::optional<ChildProcess::Exit> ChildProcess::exit() {
    // With SIGCHLD ignored, the system reaps the child itself and waitpid fails.
    if (int status = 0; !handles_->exit && waitpid(handles_->process, &status, WNOHANG) != 0)
        handles_->exit = WIFSIGNALED(status)
                             ? Exit{.crash = strsignal(WTERMSIG(status)), .killed = !isCrash(WTERMSIG(status))}
                             : Exit{static_cast<std::uint32_t>(WEXITSTATUS(status))};
    return handles_->exit;
}

ParentProcess::ParentProcess(const char* toParent, const char* fromParent)
    : toParent_(std::atoi(toParent)), fromParent_(std::atoi(fromParent)) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    prctl(PR_SET_NAME, "vramscope-work");
    fcntl(static_cast<int>(toParent_), F_SETFD, FD_CLOEXEC);
    // A driver that prints into a pager's full pipe would seem to hang. Opened anew, the pipe blocks only the parent.
    if (struct stat stream{};
        fstat(STDERR_FILENO, &stream) == 0 && (S_ISFIFO(stream.st_mode) || S_ISCHR(stream.st_mode)))
        if (const int own = open("/proc/self/fd/2", O_WRONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC); own >= 0) {
            dup2(own, STDOUT_FILENO);
            dup2(own, STDERR_FILENO);
        }
}

void ParentProcess::send(std::string_view bytes) const {
    if (!sendAll(static_cast<int>(toParent_), bytes))
        exitAtOnce();
}

std::string ParentProcess::receive() const {
    std::array<char, 4096> part{};
    while (true) {
        const auto got = read(static_cast<int>(fromParent_), part.data(), part.size());
        if (got > 0)
            return {part.data(), static_cast<std::size_t>(got)};
        if (got == 0 || errno != EINTR)
            exitAtOnce();
    }
}

void exitAtOnce() {
    std::_Exit(0);
}

} // namespace vrs
