#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace vrs {

/// The first argument of a program that is to be a worker. The next two are its ends of the pipes to its parent.
inline constexpr std::string_view workerArgument = "--worker-of-vramscope";

/// Another copy of this program. It dies with this object, and with this process. Use it from one thread, which must
/// outlive it.
class ChildProcess {
public:
    struct Exit {
        std::uint32_t code = 0;
        /// The signal or the exception, if it crashed.
        std::string crash;
        /// Ended from outside, as by the system when it runs out of memory.
        bool killed = false;
    };

    /// Throws std::system_error.
    ChildProcess();
    ~ChildProcess();

    void send(std::string_view bytes);
    /// What has arrived so far. Does not wait.
    std::string receive();
    /// Empty while it runs.
    std::optional<Exit> exit();

private:
    struct Handles;
    std::unique_ptr<Handles> handles_;
};

/// A worker's side of the same. The standard streams are not used, because drivers print to them.
class ParentProcess {
public:
    ParentProcess(const char* toParent, const char* fromParent);

    void send(std::string_view bytes) const;
    /// Waits for something to arrive. Ends this process if the parent has gone.
    [[nodiscard]] std::string receive() const;

private:
    std::intptr_t toParent_;
    std::intptr_t fromParent_;
};

/// Ends this process without running any driver's exit handlers, which can hang.
[[noreturn]] void exitAtOnce();

} // namespace vrs
