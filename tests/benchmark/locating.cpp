#include "locating.h"

#include "base/text.h"
#include "diagnosis/assessment.h"
#include "diagnosis/channels.h"
#include "opencl/executor.h"
#include "run/run.h"

#include <embedded/memorySource.h>
#include <random>

namespace vrs {
namespace {

/// Overwrites a few words from the host, once, under the shipped load and store.
class PlantedPlaces : public MemoryHook {
public:
    PlantedPlaces(std::size_t count, bool inOneChannel, std::uint64_t seed)
        : count_(count), inOneChannel_(inOneChannel), random_(seed) {}

    [[nodiscard]] std::string source() const override { return embedded::memorySource; }

    std::optional<Notice> beginTesting(Executor& executor) override {
        executor_ = &executor;
        places_.resize(inOneChannel_ ? 16 * 48 + 64 * count_ : count_);
        std::ranges::generate(places_, [&] { return offsetWithin(executor.buffers(), random_(), wordBytes); });
        if (inOneChannel_)
            places_ = sortIntoChannels(places_, std::bind_front(&Executor::timeContention, &executor)).at(0);
        places_.resize(std::min(places_.size(), count_));
        armed_ = true;
        return std::nullopt;
    }

    // The first sweep from now on writes all memory, and the second checks it.
    std::uint64_t beforeLaunch(Session& /*session*/, const Arena& /*arena*/, std::uint64_t offset) override {
        if (armed_ && offset == 0 && ++sweeps_ == 2)
            for (const auto place : places_)
                executor_->upload(
                    place, std::array{executor_->download({place, place + wordBytes}).at(0) ^ 1U << random_() % 32});
        return offset;
    }

private:
    std::size_t count_;
    bool inOneChannel_;
    std::mt19937_64 random_;
    Executor* executor_ = nullptr;
    Offsets places_;
    bool armed_ = false;
    int sweeps_ = 0;
};

} // namespace

void benchLocating(const DeviceInfo& device, unsigned runs) {
    for (const bool inOneChannel : {true, false}) {
        unsigned located = 0;
        double longest = 0;
        std::map<std::size_t, unsigned> runsByChannels;
        for (unsigned seed = 0; seed < runs; ++seed) {
            RunRequest request{device, planFor("quick")};
            request.plan.tests = {"hashed"};
            request.plan.seed = seed;
            request.plan.holdSeconds = 0;
            setIterations(request.plan, 1);
            request.hook = std::make_shared<PlantedPlaces>(seed % 4 == 3 ? 40 : 6, inOneChannel, seed);
            RunRecord record;
            runPlan(request, [&](const Event& event) { record.apply(event); }, {});
            located += assess(record).has(Finding::FewChannels) ? 1 : 0;
            longest = std::max(longest, record.followUp.seconds);
            ++runsByChannels[record.followUp.placesByChannel.size()];
        }
        fmt::print("Errors {}: located in {} of {} runs; the longest follow-up took {:.1f} s\n",
                   inOneChannel ? "in one channel" : "at random places", located, runs, longest);
        for (const auto& [channels, count] : runsByChannels)
            fmt::print("  {} channels found in {} runs\n", channels, count);
    }
}

} // namespace vrs
