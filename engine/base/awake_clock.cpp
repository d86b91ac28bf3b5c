#include "base/awake_clock.h"

#include <utility>

namespace vrs {

// The ticker looks ten times a second, so a far longer gap means that no thread of this process ran.
AwakeClock::AwakeClock()
    : ticker_([this] {
          std::unique_lock lock(mutex_);
          while (!closeWanted_.wait_for(lock, std::chrono::milliseconds(100), [this] { return closing_; }))
              advance();
      }) {}

AwakeClock::~AwakeClock() {
    const std::lock_guard lock(mutex_);
    closing_ = true;
    closeWanted_.notify_one();
}

double AwakeClock::seconds() {
    const std::lock_guard lock(mutex_);
    return advance();
}

double AwakeClock::advance() {
    constexpr double longestGapSeconds = 1;
    const double now = Clock::seconds();
    const double gap = now - std::exchange(lookedAt_, now);
    return awakeSeconds_ += gap <= longestGapSeconds ? gap : 0.1;
}

} // namespace vrs
