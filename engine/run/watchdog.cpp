#include "run/watchdog.h"

#include "run/run.h"

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace vrs {
namespace {

constexpr std::chrono::milliseconds tick(20);
constexpr double stopGraceSeconds = 0.7;

std::atomic<int> abandonedThreads;

struct Supervised {
    std::mutex mutex;
    std::condition_variable changed;
    bool finished = false;
    bool abandoned = false;
    std::atomic<bool> alive = false;
};

} // namespace

Supervision supervise(std::function<void(const Heartbeat&)> job, double timeoutSeconds,
                      const std::function<bool()>& stopRequested, const std::function<bool()>& excused) {
    const auto shared = std::make_shared<Supervised>();
    std::thread thread([shared, work = std::move(job)] {
        work([&] { shared->alive = true; });
        const std::lock_guard lock(shared->mutex);
        shared->finished = true;
        abandonedThreads -= shared->abandoned ? 1 : 0;
        shared->changed.notify_all();
    });

    Clock clock;
    double silentSeconds = 0;
    double stoppingSeconds = 0;
    std::unique_lock lock(shared->mutex);
    for (double before = 0; !shared->changed.wait_for(lock, tick, [&] { return shared->finished; });) {
        // A long gap between two ticks is a suspend, in which the driver had no chance either.
        const double now = clock.seconds();
        const double passed = std::min(now - before, 0.1);
        before = now;
        if (shared->alive.exchange(false))
            silentSeconds = 0;
        else if (!excused || !excused())
            silentSeconds += passed;
        stoppingSeconds += stopRequested() ? passed : 0;
        if (silentSeconds >= timeoutSeconds || stoppingSeconds >= stopGraceSeconds) {
            shared->abandoned = true;
            ++abandonedThreads;
            thread.detach();
            return silentSeconds >= timeoutSeconds ? Supervision::Hung : Supervision::Abandoned;
        }
    }
    lock.unlock();
    thread.join();
    return Supervision::Finished;
}

bool driverThreadAbandoned() {
    return abandonedThreads > 0;
}

} // namespace vrs
