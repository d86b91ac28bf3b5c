#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>

namespace vrs {

/// The device's speed, from which launches get their size. It goes by the wall clock, because the times that some
/// drivers give for their own commands are made up.
class Pace {
public:
    /// The device has been idle until now.
    void restart(double now) {
        since_ = now;
        bytes_ = 0;
        sawFullBatch_ = false;
    }

    void add(std::uint64_t bytes, bool fullBatch) {
        bytes_ += bytes;
        sawFullBatch_ = sawFullBatch_ || fullBatch;
        fresh_ = true;
    }

    /// Call it once all finished work has been added.
    void update(double now) {
        if (!std::exchange(fresh_, false) || now <= since_)
            return;
        // Small batches are mostly overhead, so they may raise the estimate but not lower it.
        const double measured = static_cast<double>(bytes_) / (now - since_);
        if (sawFullBatch_ || measured > bytesPerSecond_)
            bytesPerSecond_ = std::clamp(measured, bytesPerSecond_ / 4, bytesPerSecond_ * 4);
        // On a card shared with a game each launch waits its turn, and ever smaller ones would never get anywhere.
        best_ = std::max(best_, std::min(measured, bytesPerSecond_));
        bytesPerSecond_ = std::max(bytesPerSecond_, best_ / 16);
        if (now - since_ >= windowSeconds)
            restart(now);
    }

    [[nodiscard]] double bytesPerSecond() const { return bytesPerSecond_; }

private:
    // Several batches long, so that one which is collected late hardly counts.
    static constexpr double windowSeconds = 0.1;

    double bytesPerSecond_ = 250e6;
    double best_ = 0;
    double since_ = 0;
    std::uint64_t bytes_ = 0;
    bool sawFullBatch_ = false;
    bool fresh_ = false;
};

} // namespace vrs
