#include "flips.h"

#include "base/text.h"
#include "diagnosis/assessment.h"
#include "memtests/catalogue.h"
#include "opencl/executor.h"
#include "run/run.h"

#include <algorithm>
#include <embedded/memorySource.h>
#include <map>
#include <random>

namespace vrs {
namespace {

class OneOffFlips : public MemoryHook {
public:
    explicit OneOffFlips(std::uint64_t seed) : random_(seed) {}

    [[nodiscard]] std::string source() const override { return embedded::memorySource; }

    std::optional<Notice> beginTesting(Executor& executor) override {
        executor_ = &executor;
        return std::nullopt;
    }

    std::uint64_t beforeLaunch(Session& /*session*/, const Arena& /*arena*/, std::uint64_t offset) override {
        if (active && random_() % 16 == 0) {
            const auto place = offsetWithin(executor_->buffers(), random_(), wordBytes);
            executor_->upload(place,
                              std::array{executor_->download({place, place + wordBytes}).at(0) ^ 1U << random_() % 32});
            unreported[place] = test;
            ++made;
        }
        return offset;
    }

    bool active = false;
    std::string test;
    std::uint64_t made = 0;
    /// By place, the test during which each was made.
    std::map<std::uint64_t, std::string> unreported;

private:
    std::mt19937_64 random_;
    Executor* executor_ = nullptr;
};

RunRequest oneIteration(const DeviceInfo& device, unsigned seed, const char* size) {
    RunRequest request{device, planFor("standard")};
    request.plan.seed = seed;
    request.plan.holdSeconds = 0;
    request.plan.size = parseSize(size);
    setIterations(request.plan, 1);
    return request;
}

} // namespace

void benchFlips(const DeviceInfo& device, unsigned runs) {
    std::uint64_t made = 0;
    std::uint64_t missed = 0;
    std::map<std::string, std::uint64_t> missedByTest;
    for (unsigned seed = 0; seed < runs; ++seed) {
        auto request = oneIteration(device, seed, device.sharesHostMemory() ? "4M" : "1G");
        const auto flips = std::make_shared<OneOffFlips>(seed);
        request.hook = flips;
        std::stop_source stop;
        // The flips end with the first iteration, and the second begins by checking what that left.
        setIterations(request.plan, 2);
        runPlan(
            request,
            [&](const Event& event) {
                if (const auto* started = std::get_if<TestStarted>(&event.data)) {
                    flips->test = started->test;
                    flips->active = started->iteration == 1 && started->test != selfCheckId;
                    if (started->iteration == 2 && started->test != request.plan.tests.front())
                        stop.request_stop();
                }
                if (const auto* followingUp = std::get_if<FollowingUp>(&event.data))
                    flips->active = flips->active && !followingUp->active;
                if (const auto* found = std::get_if<ErrorsFound>(&event.data))
                    for (const auto& sample : found->samples)
                        flips->unreported.erase(sample.offset);
            },
            stop.get_token());
        made += flips->made;
        missed += flips->unreported.size();
        for (const auto& [place, test] : flips->unreported)
            ++missedByTest[test];
    }
    fmt::print("One-off flips: {} of {} reported, {:.1f}%\n", made - missed, made, 100 * ratio(made - missed, made));
    for (const auto& [test, count] : missedByTest)
        fmt::print("  missed in {}: {}\n", test, count);
}

void benchComputeUnits(const DeviceInfo& device, unsigned runs) {
    const std::array memoryFaults{"stuck-bit", "fixed-cells",  "weak-bit",    "random-flips",
                                  "byte-lane", "dead-channel", "wrong-blocks"};
    for (const bool inUnit : {true, false}) {
        unsigned named = 0;
        for (unsigned seed = 0; seed < runs; ++seed) {
            auto request = oneIteration(device, seed, device.sharesHostMemory() ? "4M" : "2G");
            request.plan.simulate = inUnit ? "compute-unit" : memoryFaults.at(seed % memoryFaults.size());
            // Locating the part of the memory is not needed for this, and would take most of the time.
            RunRecord record;
            std::stop_source stop;
            runPlan(
                request,
                [&](const Event& event) {
                    record.apply(event);
                    if (record.followUp.rounds > 0)
                        stop.request_stop();
                },
                stop.get_token());
            named += assess(record).has(Finding::ComputeUnit) ? 1 : 0;
        }
        fmt::print("A fault in {}: a compute unit is named in {} of {} runs\n",
                   inUnit ? "one compute unit" : "the memory", named, runs);
    }
}

} // namespace vrs
