// Asks whether the errors of a run come back. The tests only show that words were wrong; the advice depends on whether
// the same places fail again. So this picks up to 128 of them and tries them, in this order: in rounds of fresh data,
// beside as many sound places that show what luck does; with the very value that each had lost; after a wait; and
// under the test that had found them. It only gathers facts, which diagnosis/places.cpp judges. Each look at a place
// follows a sweep over all memory, or the cache would answer in place of the chips.
#include "run/follow_up.h"

#include "diagnosis/places.h"
#include "kernels/layout.h"
#include "memtests/catalogue.h"
#include "run/locating.h"

#include <algorithm>
#include <bit>
#include <iterator>
#include <set>
#include <utility>

namespace vrs {
namespace {

// Users are promised 10 s, and what is in flight has to finish.
constexpr double followUpSeconds = 9;
constexpr double roundsSeconds = 3;
// Tracing data to another offset takes two patterns, each with its complement.
constexpr std::uint32_t leastRounds = 4;
constexpr std::uint32_t mostRounds = 8;
constexpr std::uint32_t sameDataRounds = 4;
constexpr std::size_t mostPlacesOfEachKind = 64;
constexpr std::size_t mostFreshSamples = 256;
constexpr std::size_t mostPlacesToReplay = 16;
// Each launch of a batch has samples of its own, up to this many.
constexpr std::size_t peeksPerBatch = kernel::StripeCount / 2;

Range vectorAt(std::uint64_t offset) {
    return {offset / vectorBytes * vectorBytes, (offset / vectorBytes + 1) * vectorBytes};
}

std::optional<std::uint64_t> homeOf(const ErrorSample& sample, const Pattern& data, std::uint64_t endOffset) {
    for (const auto otherLane : {4U, 8U, 12U})
        if (data.at(sample.offset ^ otherLane) == sample.actual)
            return sample.offset ^ otherLane;
    return data.homeOf(sample.actual, sample.offset, endOffset);
}

// The self-check has sweeps of both kinds, so it tells only if no test has had errors yet.
bool cameMostlyUnderLoad(const RunRecord& record) {
    std::uint64_t underLoad = 0;
    std::uint64_t others = 0;
    for (const auto& row : record.rows)
        (row.test == heatId || row.test == loadPulsesId ? underLoad : others) +=
            row.test == selfCheckId ? 0 : row.errorWords;
    return underLoad >= others;
}

class FollowUpRun {
public:
    FollowUpRun(const RunRecord& record, StepRunner& runner, EventStream& events)
        : record_(record), runner_(runner), events_(events),
          seed_(derive(record.start.plan.seed, ~record.errors.words)), underLoad_(cameMostlyUnderLoad(record)) {}

    void run(const FollowUpOrder& order) {
        result_.number = order.number;
        const auto checkpoint = [this] {
            if (events_.endRequested() || secondsLeft() <= 0)
                throw EndRequested();
        };
        try {
            runner_.withCheckpoint(checkpoint, [&] {
                choosePlaces();
                while (result_.rounds < mostRounds &&
                       (result_.rounds < leastRounds || result_.rounds % 2 == 1 || wall_.seconds() < roundsSeconds))
                    tryRound();
                trySameData();
                catchRareErrors();
                // Sent along the way, so that a crash in what follows loses nothing.
                send();
                tryWait();
                tryReplay(order.stepsOf);
                send();
                if (order.locates)
                    locate();
            });
        } catch (const EndRequested&) {
            // What it has seen so far stands.
        }
        send();
    }

private:
    using Wrong = std::map<std::uint64_t, ErrorSample>;

    [[nodiscard]] double secondsLeft() { return followUpSeconds - wall_.seconds(); }

    // Errors that came mostly while the core worked hard are looked for in the same way.
    BatchResult observe(const Steps& steps) {
        constexpr std::uint32_t burnRounds = 16;
        Steps loaded;
        for (const auto& step : steps) {
            const auto* sweep = underLoad_ ? std::get_if<Sweep>(&step) : nullptr;
            loaded.push_back(sweep != nullptr && sweep->expected ? sweep->burning(burnRounds) : step);
            if (sweep != nullptr && !sweep->expected)
                loaded.emplace_back(
                    checkAndFill(*sweep->written, *sweep->written).in(sweep->range).burning(burnRounds));
        }
        return runner_.observe(loaded);
    }

    void send() {
        result_.seconds = wall_.seconds();
        if (result_.rounds >= 2)
            events_.send(result_);
    }

    // Errors of a fault that began late may be missing from the run's samples, so one sweep adds to them.
    void choosePlaces() {
        const auto data = hashed(derive(seed_, mostRounds));
        auto samples = record_.samples;
        const auto survey = observe({fill(data), check(data)}).errors.samples;
        for (const auto& sample : survey)
            noteFresh(samples.emplace_back(sample));
        // A bad cell must not be lost among errors that strike anywhere, so the places that failed most come first.
        std::map<std::uint64_t, int> failures;
        for (const auto& sample : samples)
            ++failures[sample.offset];
        // Those get a quarter of the room at most. The rest is filled at random, so that it shows what else is wrong.
        std::vector<int> counts;
        std::ranges::transform(failures, std::back_inserter(counts), [](const auto& place) { return place.second; });
        std::ranges::sort(counts, std::greater());
        const int usual = counts.size() > mostPlacesOfEachKind / 4 ? counts[mostPlacesOfEachKind / 4] : 0;
        std::ranges::stable_sort(samples, {}, [&](const ErrorSample& s) {
            return std::pair(failures[s.offset] <= usual, derive(seed_, s.offset));
        });
        std::array<std::size_t, 2> ofKind{};
        for (const auto& sample : samples) {
            auto& count = ofKind.at(kindOfError(sample.wrongBits()));
            if (count == mostPlacesOfEachKind || !tried_.insert(sample.offset / vectorBytes).second)
                continue;
            ++count;
            result_.places.push_back({sample.offset, sample.wrongBits()});
            originals_.push_back(sample);
            // Data is traced to another offset only when two patterns agree on it. The run's own pattern was the first,
            // and gets a number that no round has.
            if (sample.homeOffset)
                pairOfHome_[{sample.offset, *sample.homeOffset}] = mostRounds;
            places_.push_back(sample.offset);
        }
        while (controls_.size() < places_.size())
            if (const auto offset = randomOffset(); !tried_.contains(offset / vectorBytes))
                controls_.push_back(offset);
    }

    std::uint64_t randomOffset() { return offsetWithin(runner_.executor().buffers(), derive(~seed_, draws_++), 32); }

    void noteFresh(ErrorSample sample) {
        sample.test = followUpId;
        sample.iteration = sweeps_;
        if (result_.fresh.size() < mostFreshSamples)
            result_.fresh.push_back(std::move(sample));
    }

    Wrong peek(const Offsets& offsets, const std::function<Pattern(std::size_t)>& expected) {
        Wrong wrong;
        for (std::size_t first = 0; first < offsets.size(); first += peeksPerBatch) {
            Steps steps;
            for (auto i = first; i < std::min(first + peeksPerBatch, offsets.size()); ++i)
                steps.emplace_back(check(expected(i)).in(vectorAt(offsets[i])));
            const auto found = observe(steps);
            for (const auto& sample : found.errors.samples)
                wrong[sample.offset] = sample;
        }
        return wrong;
    }

    [[nodiscard]] Pattern dataOfRound(std::uint32_t round) const {
        return hashed(derive(seed_, round / 2)) ^ (round % 2 == 0 ? 0U : ~0U);
    }

    // A place that has worked in every round, and fails only now, is news too.
    Offsets sweepForFreshErrors(const Pattern& data, bool afterRounds = false) {
        ++sweeps_;
        Offsets fresh;
        const auto found = observe({fill(data), check(data)});
        for (const auto& sample : found.errors.samples)
            if ((afterRounds || !tried_.contains(sample.offset / vectorBytes)) && fresh.size() < peeksPerBatch) {
                fresh.push_back(sample.offset);
                noteFresh(sample);
            }
        return fresh;
    }

    // Returns the errors of the sweep that empties the cache first.
    ErrorTotals readAgain(const Offsets& fresh, const Pattern& data) {
        auto sweep = observe({check(data)});
        const auto stillWrong = peek(fresh, [&](std::size_t) { return data; });
        for (const auto offset : fresh)
            ++(stillWrong.contains(offset) ? result_.stayed : result_.healed);
        return std::move(sweep.errors.totals);
    }

    // Errors that come seldom may have missed every round, and a bad read could then not be told from a bad write.
    void catchRareErrors() {
        constexpr std::uint64_t mostSweeps = 64;
        constexpr std::uint64_t enoughErrors = 8;
        if (soundSoFar().size() < places_.size())
            return;
        const auto data = dataOfRound(result_.rounds - 1);
        while (result_.healed + result_.stayed < enoughErrors && sweeps_ < mostSweeps &&
               wall_.seconds() < roundsSeconds)
            if (const auto fresh = sweepForFreshErrors(data, true); !fresh.empty())
                readAgain(fresh, data);
    }

    void tryRound() {
        const auto data = dataOfRound(result_.rounds);
        const auto everywhere = [&](std::size_t) { return data; };
        const auto fresh = sweepForFreshErrors(data);
        const auto wrong = peek(places_, everywhere);
        const auto wrongControls = peek(controls_, everywhere);
        const auto secondRead = readAgain(fresh, data);

        for (const auto& [offset, sample] : wrongControls)
            result_.inControls.add(sample, runner_.executor().endOffset());
        result_.controlWords += controls_.size() * vectorBytes / wordBytes;
        result_.provoked += secondRead;
        for (auto& place : result_.places)
            noteTrial(place, wrong, data);
        ++result_.rounds;
    }

    void noteTrial(PlaceTrial& place, const Wrong& wrong, const Pattern& data) {
        const auto vector = vectorAt(place.offset);
        auto& lanes = failedWords_[vector.begin];
        for (auto word = wrong.lower_bound(vector.begin); word != wrong.lower_bound(vector.end); ++word)
            lanes.insert(word->first);
        place.neighboursFail = lanes.size() >= 3;
        const auto found = wrong.find(place.offset);
        if (found == wrong.end())
            return;
        ++place.failures;
        place.bitsWrong |= found->second.wrongBits();
        // A hashed pattern holds nearly every value somewhere, so garbage too seems to have a home, and the same one in
        // the next round, which is the complement. Only a second pair of rounds that agrees is proof.
        if (const auto home = homeOf(found->second, data, runner_.executor().endOffset()))
            if (pairOfHome_.try_emplace({place.offset, *home}, result_.rounds / 2).first->second != result_.rounds / 2)
                place.homeOffset = home;
    }

    // The samples of a flood all come from the start of a sweep, so these are taken from all over its regions.
    std::vector<ErrorSample> samplesAcrossFlood() {
        constexpr std::uint64_t leastWordsOfFlood = 4096;
        const auto regionBytes = runner_.executor().regionBytes();
        std::vector<Range> regions;
        for (const auto& [region, words] : result_.provoked.regions)
            regions.push_back({region * regionBytes, (region + 1) * regionBytes});
        std::vector<ErrorSample> samples;
        if (result_.provoked.words < leastWordsOfFlood)
            return samples;
        observe({fill(dataOfRound(result_.rounds - 1))});
        for (int look = 0; look < 64; ++look) {
            const auto begin = offsetWithin(regions, derive(~seed_, draws_++), 4 * KiB);
            const auto found = observe({check(dataOfRound(result_.rounds - 1)).in({begin, begin + MiB})});
            if (!found.errors.samples.empty())
                samples.push_back(found.errors.samples.front());
        }
        return samples;
    }

    void locate() {
        if (record_.start.device.sharesHostMemory())
            return;
        const auto flood = samplesAcrossFlood();
        Offsets failing;
        for (const auto* samples : {&record_.samples, &std::as_const(result_.fresh), &flood})
            std::ranges::transform(*samples, std::back_inserter(failing), &ErrorSample::offset);
        result_.placesByChannel = locateInChannels(
            runner_.executor(), failing, seed_, [this] { return randomOffset(); }, [this] { return secondsLeft(); });
    }

    [[nodiscard]] std::vector<std::size_t> soundSoFar() const {
        const auto recurrences = recurrencesOf(result_, record_.coverage.bytesTested);
        std::vector<std::size_t> sound;
        for (std::size_t i = 0; i < recurrences.size(); ++i)
            if (recurrences[i] == Recurrence::None)
                sound.push_back(i);
        return sound;
    }

    // The other words of a vector get the same value, and the rest of the memory keeps the last round's data.
    void writeLostValues() {
        Steps steps;
        for (std::size_t i = 0; i < places_.size(); ++i)
            steps.emplace_back(fill(solid(originals_[i].expected)).in(vectorAt(places_[i])));
        observe(steps);
    }

    // The sweeps empty the cache before the look, and show afterwards if a reset has wiped the memory.
    Wrong readLostValues() {
        const auto sweep = check(dataOfRound(result_.rounds - 1));
        observe({sweep});
        auto wrong = peek(places_, [this](std::size_t i) { return solid(originals_[i].expected); });
        observe({sweep});
        return wrong;
    }

    // A stuck bit, or a fault that needs certain data, fails in only some rounds of fresh data, but in all of these.
    void trySameData() {
        for (; result_.sameDataRounds < sameDataRounds; ++result_.sameDataRounds) {
            writeLostValues();
            const auto wrong = readLostValues();
            for (auto& place : result_.places)
                if (const auto found = wrong.find(place.offset); found != wrong.end()) {
                    ++place.sameDataFailures;
                    place.bitsWrong |= found->second.wrongBits();
                }
        }
    }

    // A bad write is wrong before the wait, and a bad read is not wrong twice.
    void tryWait() {
        const double seconds = std::min(record_.start.plan.holdSeconds, secondsLeft() - 1.5);
        if (seconds <= 0 || soundSoFar().empty())
            return;
        writeLostValues();
        const auto before = readLostValues();
        observe({Wait{seconds}});
        const std::array after{readLostValues(), readLostValues()};
        for (auto& place : result_.places)
            place.failedAfterWait =
                !before.contains(place.offset) && std::ranges::all_of(after, [&](const Wrong& wrong) {
                    return wrong.contains(place.offset) &&
                           (wrong.at(place.offset).wrongBits() & place.bitsWrongInRun) != 0;
                });
        result_.waitSeconds = seconds;
    }

    // A cell that another one disturbs fails only under the accesses of the memory test that found it. A flood that no
    // round has brought back may need that test too, or may have been one upset.
    void tryReplay(const StepsOfTest& stepsOf) {
        constexpr std::size_t mostTests = 3;
        std::set<std::string> replayed;
        bool clean = true;
        for (auto sound = soundSoFar();
             (sound.size() <= mostPlacesToReplay || result_.provoked.words == 0) && replayed.size() < mostTests;
             sound = soundSoFar()) {
            const auto next =
                std::ranges::find_if(sound, [&](std::size_t i) { return !replayed.contains(originals_[i].test); });
            if (next == sound.end())
                break;
            const auto& original = originals_[*next];
            replayed.insert(original.test);
            auto steps = stepsOf(original.test, original.iteration);
            // The wait has had its turn, and a slip of arithmetic has no place of its own.
            std::erase_if(steps, [](const Step& step) { return std::holds_alternative<Wait>(step); });
            if (std::ranges::any_of(steps, [](const Step& step) {
                    const auto* sweep = std::get_if<Sweep>(&step);
                    return sweep != nullptr ? sweep->logic.has_value() : !std::holds_alternative<Heat>(step);
                }))
                continue;
            const auto failsIn = [](const PlaceTrial& place, const BatchResult& replay) {
                return std::ranges::any_of(replay.errors.samples, [&](const ErrorSample& sample) {
                    return sample.offset == place.offset && (sample.wrongBits() & place.bitsWrongInRun) != 0;
                });
            };
            const auto first = runner_.observe(steps);
            const auto second = first.errors.samples.empty() ? first : runner_.observe(steps);
            for (auto& place : result_.places)
                place.failedInReplay = place.failedInReplay || (failsIn(place, first) && failsIn(place, second));
            clean = clean && first.errors.samples.empty();
        }
        result_.replayWasClean = clean && !replayed.empty();
    }

    const RunRecord& record_;
    StepRunner& runner_;
    EventStream& events_;
    std::uint64_t seed_;
    bool underLoad_;
    Clock wall_;
    FollowUp result_;
    /// Both in the order of result_.places.
    Offsets places_;
    std::vector<ErrorSample> originals_;
    Offsets controls_;
    std::set<std::uint64_t> tried_;
    std::map<std::uint64_t, std::set<std::uint64_t>> failedWords_;
    std::map<std::pair<std::uint64_t, std::uint64_t>, std::uint32_t> pairOfHome_;
    std::uint64_t draws_ = 0;
    std::uint64_t sweeps_ = 0;
};

} // namespace

void followUp(const RunRecord& record, const FollowUpOrder& order, StepRunner& runner, EventStream& events) {
    events.send(FollowingUp{true});
    FollowUpRun(record, runner, events).run(order);
    events.send(FollowingUp{false});
}

} // namespace vrs
