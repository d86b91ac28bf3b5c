#pragma once

#include <chrono>
#include <thread>

namespace vrs {

/// The time that a run sees. Tests replace it, so that a hold or an hour takes no time.
class Clock {
public:
    virtual ~Clock() = default;

    virtual double seconds() {
        return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
    }
    virtual void sleep(double duration) { std::this_thread::sleep_for(std::chrono::duration<double>(duration)); }
    /// Grows by the length of each suspend of the computer.
    virtual double suspendedSeconds() { return 0; }

private:
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

} // namespace vrs
