#include "run/self_check.h"

#include <algorithm>

namespace vrs {
namespace {

// A real fault may spoil one try. Broken code spoils them all.
constexpr unsigned proofTries = 3;
constexpr std::uint64_t scratchBytes = 32 * KiB;

std::vector<std::uint32_t> wordsOf(const Pattern& data, Range range) {
    std::vector<std::uint32_t> words(range.bytes() / wordBytes);
    data.write(range.begin, words);
    return words;
}

// The host writes and reads the scratch buffer itself, so that a broken store cannot hide behind a broken check.
bool storesAreRight(StepRunner& runner, const Sweep& sweep, const Pattern& before, Range scratch) {
    auto words = wordsOf(before, scratch);
    runner.executor().upload(scratch.begin, words);
    // If plain transfers fail too, it is the memory that is bad, and the memory tests will say so.
    if (runner.executor().download(scratch) != words)
        return true;
    runner.runAside({sweep.in(scratch)});
    for (auto offset = scratch.begin; offset < scratch.end; offset += wordBytes)
        if (const auto target = offset ^ sweep.moveBytes; sweep.words.includes(offset))
            words[(target - scratch.begin) / wordBytes] = sweep.written->at(target);
    return runner.executor().download(scratch) == words;
}

/// A stretch of each buffer, with errors planted by the host.
class PlantedSites {
public:
    PlantedSites(StepRunner& runner, std::uint64_t seed) : runner_(runner), data_(hashed(seed)) {
        const auto [items, vectors] = runner.executor().shape();
        const auto groupBytes = items * vectors * vectorBytes;
        const auto wordsPerItem = vectors * 4;
        const auto slotBytes = 2 * wordsPerItem * groupBytes;
        for (const auto& buffer : runner.executor().buffers()) {
            const auto begin = buffer.begin + derive(seed, buffer.begin) %
                                                  std::max<std::uint64_t>(buffer.bytes() / slotBytes, 1) * slotBytes;
            const Range site{begin, std::min(begin + (wordsPerItem + 1) * groupBytes, buffer.end)};
            sites_.push_back({site, wordsOf(data_, site)});
            // In group g, each work-item has one wrong bit, in its word number g. So no word can rely on another to
            // lead its work-item into the code that reports errors.
            for (std::size_t group = 0; group < wordsPerItem; ++group)
                for (std::size_t item = 0; item < items; ++item)
                    plant(begin + group * groupBytes + (group / 4 * items + item) * vectorBytes + group % 4 * wordBytes,
                          1U << (item + group + sites_.size()) % 32);
            // In one more group, a single vector is grossly wrong: as zeros, as ones, inverted, and in half its bits.
            const auto last = begin + wordsPerItem * groupBytes + derive(seed, 1) % (items * vectors) * vectorBytes;
            const std::array masks{data_.at(last), ~data_.at(last + wordBytes), ~0U, 0xAAAAAAAAU};
            for (std::size_t lane = 0; lane < masks.size(); ++lane)
                plant(last + lane * wordBytes, masks.at(lane));
        }
    }

    /// Tries the fast path for whole vectors and the slow one for single words, each with and without a rewrite.
    bool allAreReported() {
        const auto even = slice(0, 1, 0);
        const auto odd = slice(0, 1, 1);
        const auto rewrite = checkAndFill(data_, data_);
        upload();
        for (const auto& sweep :
             {check(data_), check(data_).on(even), check(data_).on(odd), check(data_).on(everyTwentieth(3)),
              check(data_).on(allButEveryTwentieth(3)), rewrite})
            expect(sweep, plants_);
        expect(check(data_), {});
        upload();
        expect(rewrite.on(even), plants_);
        expect(rewrite.on(odd), plants_);
        expect(check(data_), {});
        return !missedAny_ && surplus.totals.words == 0;
    }

    /// What was reported beyond the planted errors. Empty if any of those was missed.
    ErrorsFound surplus;

private:
    struct Site {
        Range range;
        std::vector<std::uint32_t> words;
    };

    void plant(std::uint64_t offset, std::uint32_t mask) {
        auto& site = sites_.back();
        if (offset >= site.range.end || mask == 0)
            return;
        auto& word = site.words[(offset - site.range.begin) / wordBytes];
        plants_.push_back({offset, word, word ^ mask});
        word ^= mask;
    }

    void upload() {
        for (const auto& site : sites_)
            runner_.executor().upload(site.range.begin, site.words);
    }

    void expect(const Sweep& sweep, const std::vector<ErrorSample>& plants) {
        const auto regionBytes = runner_.executor().regionBytes();
        ErrorTotals planted;
        for (const auto& plant : plants)
            if (sweep.words.includes(plant.offset))
                planted.add(plant, regionBytes);
        Steps steps;
        for (const auto& site : sites_)
            steps.emplace_back(sweep.in(site.range));
        auto found = runner_.runAside(steps).errors;
        if (found.totals == planted)
            return;
        const auto extra = found.totals.beyond(planted);
        missedAny_ = missedAny_ || !extra || extra->words == 0;
        if (missedAny_)
            surplus = {};
        else
            surplus.totals += *extra;
    }

    StepRunner& runner_;
    Pattern data_;
    std::vector<Site> sites_;
    std::vector<ErrorSample> plants_;
    bool missedAny_ = false;
};

} // namespace

// Sound code fails every comparison when errors are planted. A faulty card fails some without, but not all of them.
static bool exerciseWorks(StepRunner& runner, Exercise exercise) {
    if (exercise.kind == Exercise::Cache)
        runner.runAside({fill(exercise.data).in(exercise.range)});
    const auto plain = runner.runAside({exercise});
    exercise.planted = true;
    const auto planted = runner.runAside({exercise});
    return plain.partErrors.count < plain.exerciseChecks &&
           planted.partErrors.count + plain.partErrors.count >= planted.exerciseChecks;
}

static bool heatWorks(StepRunner& runner, const Pattern& data) {
    const auto buffer = runner.executor().buffers().front();
    const Range range{buffer.begin, buffer.begin + scratchBytes};
    auto burning = checkAndFill(~data, ~data).in(range);
    burning.burnRounds = 1;
    // Bad memory can turn a few words into the very ones that are expected.
    return runner.runAside({fill(data).in(range), burning}).errors.totals.words * wordBytes > scratchBytes / 2;
}

void proveOtherSteps(StepRunner& runner, const Steps& steps) {
    const auto works = [&](const Step& step) {
        if (const auto* exercise = std::get_if<Exercise>(&step))
            return exerciseWorks(runner, *exercise);
        if (const auto* heat = std::get_if<Heat>(&step))
            return heatWorks(runner, heat->data);
        return runner.link().noticesPlantedErrors(std::get<Transfer>(step).range);
    };
    const auto other = std::ranges::find_if(steps, [](const Step& step) {
        return !std::holds_alternative<Sweep>(step) && !std::holds_alternative<Wait>(step);
    });
    // Memory that is plainly bad upsets the proof, and the run cannot pass then anyway.
    for (unsigned attempt = 1; other != steps.end() && !works(*other); ++attempt)
        if (attempt == proofTries) {
            const auto data = hashed(attempt);
            runner.run({fill(data), check(data)}, 0);
            if (runner.meter().hasErrors())
                return;
            throw DriverFailure(Cause::PlantedErrorsMissed);
        }
}

void proveStores(StepRunner& runner, std::uint64_t seed) {
    const bool borrowed = !runner.executor().buffers().empty();
    const auto begin = borrowed ? runner.executor().buffers().front().begin : 0;
    const Range scratch{begin, begin + scratchBytes};
    if (!borrowed && !runner.executor().addBuffer(scratch))
        throw StartFailure(Cause::NothingFree);
    const auto before = hashed(derive(seed, 0));
    const auto after = hashed(derive(seed, 1));
    const auto rewrite = checkAndFill(before, after);
    for (const auto& sweep :
         {fill(after), fill(after).on(allButEveryTwentieth(7)), fill(after).ordered(Order::Scattered),
          fill(alternating(1, 2)), fill(walkingOne(3)), fill(ownAddress()), fill(toggling(seed, 16)), rewrite,
          rewrite.on(slice(0, 1, 0)), rewrite.on(slice(0, 1, 1)), rewrite.on(slice(4, 2, 1)),
          moveBlocks(before, KiB, true), compute(after, {}), compute(after, {.inLocalMemory = true})})
        for (unsigned attempt = 1; !storesAreRight(runner, sweep, before, scratch); ++attempt)
            if (attempt == proofTries)
                throw DriverFailure(Cause::StoresWrong);
    if (!borrowed)
        runner.executor().dropBuffer(scratch);
}

ErrorsFound proveChecks(StepRunner& runner, std::uint64_t seed, const std::function<void()>& beginTesting) {
    const auto data = hashed(seed);
    PlantedSites sites(runner, derive(seed, 1));
    const bool plantsReported = sites.allAreReported();
    // Against the complement of what was written, every work-item of a full-sized launch must report every word.
    const auto allWordsReported = [&] {
        const auto found = runner.runAside({fill(data), check(~data)});
        return found.errors.totals.words * wordBytes == totalBytes(runner.executor().buffers());
    };
    const bool proven = allWordsReported() && plantsReported;

    beginTesting();
    runner.run({fill(data), check(data)}, 0);
    if (proven)
        return {};
    // Bad memory upsets the proof too. Once it has shown itself the run cannot pass, so no proof is needed.
    runner.run({fill(~data), check(~data), fill(data), check(data)}, 0);
    if (runner.meter().hasErrors())
        return {};
    // Otherwise the code is sound only if it now gets everything right, and the earlier surplus was a real slip.
    if (sites.surplus.totals.words == 0 || !PlantedSites(runner, derive(seed, 1)).allAreReported() ||
        !allWordsReported())
        throw DriverFailure(Cause::PlantedErrorsMissed);
    return sites.surplus;
}

} // namespace vrs
