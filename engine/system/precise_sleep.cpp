#include "system/precise_sleep.h"

#include "system/host.h"

#include <algorithm>
#include <thread>

namespace vrs {
namespace {

using namespace std::chrono;

microseconds measureLateness() {
    constexpr microseconds asked{1};
    // The first sleep ends at a tick, so that the others last a whole one.
    sleepBriefly(asked);
    auto least = steady_clock::duration::max();
    for (int attempt = 0; attempt < 3; ++attempt) {
        const auto start = steady_clock::now();
        sleepBriefly(asked);
        least = std::min(least, steady_clock::now() - start);
    }
    return duration_cast<microseconds>(least);
}

} // namespace

microseconds latenessOfTimer() {
    static const auto lateness = measureLateness();
    return lateness;
}

void sleepPrecisely(microseconds duration) {
    const auto lateness = latenessOfTimer();
    const auto end = steady_clock::now() + duration;
    if (duration > lateness)
        sleepBriefly(duration - lateness);
    while (steady_clock::now() < end)
        std::this_thread::yield();
}

} // namespace vrs
