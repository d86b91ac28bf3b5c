// A thread that misses the request to end hangs these tests. Such a race needs many tries, at varied moments.
#include "helpers.h"
#include "journal/journal.h"
#include "run/monitor.h"

namespace vrs {
namespace {

constexpr int shutdownTries = 3000;

void spinFor(std::chrono::microseconds time) {
    const auto end = std::chrono::steady_clock::now() + time;
    while (std::chrono::steady_clock::now() < end)
        std::this_thread::yield();
}

struct CountingSensors : SensorSource {
    void read(SensorReading&) override { ++reads; }
    int reads = 0;
};

} // namespace

TEST(Shutdown, TheMonitorAlwaysEndsWithALastReading) {
    EventStream events([](const Event&) {}, std::make_shared<Clock>());
    for (int attempt = 0; attempt < shutdownTries; ++attempt) {
        CountingSensors sensors;
        {
            const Monitor monitor(sensors, events, 100, {});
            spinFor(std::chrono::microseconds(attempt % 500));
        }
        ASSERT_GE(sensors.reads, 2);
    }
}

TEST(Shutdown, TheJournalAlwaysClosesAndLetsGoOfItsFile) {
    const Scratch scratch;
    const auto path = scratch.folder / "j.jsonl";
    for (int attempt = 0; attempt < shutdownTries; ++attempt) {
        {
            const JournalWriter journal(path, 1);
            spinFor(std::chrono::microseconds(attempt % 500));
        }
        ASSERT_FALSE(AppendFile::isHeld(path));
        fs::remove(path);
    }
}

} // namespace vrs
