#pragma once

#include "base/clock.h"

#include <condition_variable>
#include <mutex>

namespace vrs {

/// Counts only the time in which this process ran. It stands still while the process is stopped, as by Ctrl+Z, and
/// while the computer sleeps, which Windows' steady clock does not.
class AwakeClock : public Clock {
public:
    AwakeClock();
    ~AwakeClock() override;
    double seconds() override;

private:
    double advance();

    std::mutex mutex_;
    double lookedAt_ = 0;
    double awakeSeconds_ = 0;
    bool closing_ = false;
    std::condition_variable closeWanted_;
    std::jthread ticker_;
};

} // namespace vrs
