#include "run/self_check.h"

#include "run/planted_errors.h"

#include <algorithm>
#include <set>

namespace vrs {
namespace {

// A real fault may spoil one try. Broken code spoils them all.
constexpr unsigned proofTries = 3;
constexpr std::uint64_t scratchBytes = 32 * KiB;
// So many wrong bits that are gone at the next try were wiped, as by a reset.
constexpr std::uint64_t leastBitsOfWipe = 4096;

/// What kept one try of a proof from coming out exactly; empty if nothing did.
using Mismatch = std::optional<BatchResult>;

Mismatch mismatchOf(ErrorsFound errors) {
    return errors.totals.words > 0 ? Mismatch({.errors = std::move(errors)}) : std::nullopt;
}

[[noreturn]] void throwWiped(std::uint64_t words) {
    throw DriverFailure(Cause::ContentsLost, {{"bytes", words * wordBytes}});
}

// Resets come in runs, so a wipe may spoil the next try too.
bool goesAway(const std::function<std::uint64_t()>& wrongWords) {
    for (unsigned attempt = 0; attempt < proofTries; ++attempt)
        if (wrongWords() == 0)
            return true;
    return false;
}

// Reads and rewrites the data as the proofs do, and under load too, so that a fault which upset one shows its place.
Steps plainTestOf(const Pattern& data) {
    Steps steps{fill(data)};
    for (const auto& held : {data, ~data})
        steps = steps + Steps{check(held), check(held), checkAndFill(held, held).burning(1),
                              checkAndFill(held, ~held).burning(1)};
    return steps;
}

// Bad memory excuses a proof that fails, if that has `data` in the memory.
bool holds(StepRunner& runner, const std::optional<Pattern>& data, const std::function<Mismatch()>& proof) {
    BatchResult seen;
    for (unsigned attempt = 0; attempt < proofTries; ++attempt) {
        const auto mismatch = proof();
        if (!mismatch && seen.errors.totals.bits() >= leastBitsOfWipe)
            throwWiped(seen.errors.totals.words);
        if (!mismatch) {
            runner.meter().add(seen);
            return true;
        }
        // Only the memory's errors count here, since the arithmetic of these steps may be the very thing in doubt.
        if (data && !runner.meter().hasErrors())
            runner.run(plainTestOf(*data), [&](BatchResult batch) {
                batch.partErrors = {};
                runner.meter().add(batch);
            });
        if (data && runner.meter().hasErrors())
            return true;
        seen += *mismatch;
    }
    return false;
}

void require(StepRunner& runner, Cause::Code failure, const Pattern& data, const std::function<Mismatch()>& proof) {
    if (!holds(runner, data, proof))
        throw DriverFailure(failure);
}

// Words that the host saw wrong are the link's, unless the same data fails there without leaving the card.
void countSpoiltTransfer(StepRunner& runner, const Pattern& data, Range range, PartErrors spoilt) {
    spoilt.comparisons = range.bytes() / wordBytes;
    if (runner.count({fill(~data).in(range), fill(data).in(range), check(data).in(range), check(data).in(range)}) == 0)
        runner.meter().add({.partErrors = spoilt});
}

// Uploads words that are mostly `data`, and reads them back. False, with the errors counted, if they did not arrive.
bool put(StepRunner& runner, const Pattern& data, Range range, const std::vector<std::uint32_t>& words) {
    const auto spoiltInRoundTrip = [&] {
        runner.executor().upload(range.begin, words);
        return spoiltWords(words, runner.executor().download(range));
    };
    const auto spoilt = spoiltInRoundTrip();
    if (2 * spoilt.count > words.size() && goesAway([&] { return spoiltInRoundTrip().count; }))
        throwWiped(spoilt.count);
    if (spoilt.count > 0)
        countSpoiltTransfer(runner, data, range, spoilt);
    return spoilt.count == 0;
}

struct WrongWords {
    ErrorsFound stored;
    /// What the sweep itself reported, if it checks.
    ErrorsFound read;
};

// The host writes and reads the range itself, so that a broken store cannot hide behind a broken check.
WrongWords wrongStoresIn(StepRunner& runner, const Sweep& sweep, const Pattern& before, Range range) {
    auto words = wordsOf(before, range);
    if (!put(runner, before, range, words))
        return {};
    const auto misread = runner.observeRaw({sweep.in(range)}).errors;
    for (auto offset = range.begin; offset < range.end; offset += wordBytes)
        if (const auto target = offset ^ sweep.moveBytes; sweep.words.includes(offset))
            words[(target - range.begin) / wordBytes] = sweep.written->at(target);
    const auto stored = runner.executor().download(range);
    if (stored == words)
        return {.read = misread};
    if (const auto spoilt = spoiltWords(stored, runner.executor().download(range)); spoilt.count > 0) {
        countSpoiltTransfer(runner, *sweep.written, range, spoilt);
        return {};
    }
    ErrorsFound wrong;
    for (std::size_t i = 0; i < words.size(); ++i)
        if (stored[i] != words[i])
            wrong.totals.add(
                wrong.samples.emplace_back(ErrorSample{range.begin + i * wordBytes, words[i], stored[i], stored[i]}),
                runner.executor().regionBytes());
    return {wrong};
}

// Broken code gets the same words of a launch wrong wherever it runs. A fault of the memory goes by the address.
Mismatch tryStores(StepRunner& runner, const Sweep& sweep, const Pattern& before) {
    // Five times the size, so that every twentieth word is the same one in each place.
    const auto wrongIn = [&](unsigned place) {
        const auto begin = runner.executor().buffers().front().begin + place * 5 * scratchBytes;
        return wrongStoresIn(runner, sweep, before, {begin, begin + scratchBytes});
    };
    const auto first = wrongIn(0);
    const auto& wrong = first.stored;
    if (wrong.totals.words == 0)
        return mismatchOf(first.read);
    const auto isWrongAlikeIn = [&](unsigned place) {
        const auto position = [](const ErrorSample& sample) { return sample.offset % scratchBytes; };
        return std::ranges::equal(wrongIn(place).stored.samples, wrong.samples, {}, position, position);
    };
    if (isWrongAlikeIn(1) && isWrongAlikeIn(2))
        throw DriverFailure(Cause::StoresWrong);

    std::set<std::uint32_t> wrongBits;
    for (const auto& sample : wrong.samples)
        wrongBits.insert(sample.wrongBits());
    // One wrong calculation spoils all the words that are written from it, in the same bits.
    if (const auto slips = wrong.totals.words * wordBytes / (vectorsPerCalculation * vectorBytes);
        sweep.logic && slips > 0 && slips >= wrongBits.size()) {
        runner.meter().add({.partErrors = {.test = "arithmetic", .count = slips, .events = slips}});
        return std::nullopt;
    }
    return mismatchOf(wrong);
}

// Tries the fast path for whole vectors and the slow one for single words, each with and without a rewrite.
Mismatch tryPlantedSites(StepRunner& runner, const Pattern& data, std::uint64_t seed) {
    std::vector<PlantedSite> sites;
    for (const auto& buffer : runner.executor().buffers())
        sites.emplace_back(buffer, runner.executor().shape(), data, derive(seed, buffer.begin));
    const auto plant = [&] {
        return std::ranges::all_of(sites, [&](const auto& site) { return put(runner, data, site.range, site.words); });
    };
    // A wrong word is read by several sweeps, and counts once.
    ErrorTotals worst;
    const auto expect = [&](const Sweep& sweep, bool planted) {
        ErrorTotals wanted;
        Steps steps;
        for (const auto& site : sites) {
            steps.emplace_back(sweep.in(site.range));
            for (const auto& sample : site.plants)
                if (planted && sweep.words.includes(sample.offset))
                    wanted.add(sample, runner.executor().regionBytes());
        }
        const auto found = runner.observeRaw(steps).errors.totals;
        auto difference = found.differenceFrom(wanted);
        difference.words = std::max<std::uint64_t>(difference.words, found == wanted ? 0 : 1);
        worst = std::max(worst, difference, [](const auto& a, const auto& b) { return a.words < b.words; });
    };

    const auto even = slice(0, 1, 0);
    const auto odd = slice(0, 1, 1);
    const auto rewrite = checkAndFill(data, data);
    for (const auto& sweeps :
         {std::vector{check(data), check(data).on(even), check(data).on(odd), check(data).on(everyTwentieth(3)),
                      check(data).on(allButEveryTwentieth(3)), rewrite},
          {rewrite.on(even), rewrite.on(odd)}}) {
        if (!plant())
            break;
        for (const auto& sweep : sweeps)
            expect(sweep, true);
        expect(check(data), false);
    }
    return mismatchOf({worst});
}

// Against the complement of what was written, every work-item of a full-sized launch must report every bit.
Mismatch tryComplement(StepRunner& runner, const Pattern& data, Range range, std::uint32_t burnRounds) {
    const auto words = std::min(range.bytes(), totalBytes(runner.executor().buffers())) / wordBytes;
    const auto wrongAgainst = [&](const Pattern& expected) {
        const auto seen = runner.observeRaw({fill(data).in(range), check(expected).in(range).burning(burnRounds)});
        runner.meter().add({.partErrors = seen.partErrors});
        return seen.errors.totals;
    };
    const auto first = wrongAgainst(~data);
    if (first.words == words && first.bits() == 32 * words)
        return std::nullopt;
    // The memory can hide a word only by inverting all of it, which a plain check sees as well.
    const auto second = wrongAgainst(~data);
    if (const auto missed = words - std::max(first.words, second.words);
        missed > words / 1024 && missed > 4 * wrongAgainst(data).words)
        throw DriverFailure(Cause::PlantedErrorsMissed);
    // A bit that went unreported was read as the opposite of what was written.
    auto unreported = first.differenceFrom(second);
    std::swap(unreported.raised, unreported.lowered);
    unreported.words = std::max<std::uint64_t>(unreported.words, 1);
    return mismatchOf({unreported});
}

// Sound code fails every comparison when errors are planted. A faulty card fails some without, but not all of them.
Mismatch tryExercise(StepRunner& runner, Exercise exercise) {
    auto plain = runner
                     .observe(exercise.kind == Exercise::Cache ? Steps{fill(exercise.data).in(exercise.range), exercise,
                                                                       check(exercise.data).in(exercise.range)}
                                                               : Steps{exercise})
                     .withoutWork();
    exercise.planted = true;
    const auto planted = runner.observeRaw({exercise}).partErrors;
    auto& errors = plain.partErrors;
    const auto missed = planted.comparisons - planted.count;
    if (errors.count < errors.comparisons && missed <= errors.count) {
        runner.meter().add(plain);
        return std::nullopt;
    }
    errors += {.count = missed, .events = missed > 0 ? 1U : 0U};
    return plain;
}

Mismatch tryLink(StepRunner& runner, Range range, std::uint64_t seed) {
    const auto misreports = runner.link().misreportsOfPlantedWord(range, seed);
    if (misreports * wordBytes > 2 * KiB &&
        goesAway([&] { return runner.link().misreportsOfPlantedWord(range, seed); }))
        throwWiped(misreports);
    return misreports > 0 ? Mismatch({.partErrors = {.test = "link", .count = misreports, .events = 1}}) : std::nullopt;
}

} // namespace

void proveStores(StepRunner& runner, std::uint64_t seed) {
    const auto before = hashed(derive(seed, 0));
    const auto after = hashed(derive(seed, 1));
    const auto rewrite = checkAndFill(before, after);
    for (const auto& sweep :
         {fill(after), fill(after).on(allButEveryTwentieth(7)), fill(after).ordered(Order::Scattered),
          fill(alternating(1, 2)), fill(walkingOne(3)), fill(ownAddress()), fill(toggling(seed, 16)), rewrite,
          rewrite.on(slice(0, 1, 0)), rewrite.on(slice(0, 1, 1)), rewrite.on(slice(4, 2, 1)),
          invertNarrowly(before, 1, 1), invertNarrowly(before, 2, 2), moveBlocks(before, KiB, true), compute(after, {}),
          compute(after, {.inLocalMemory = true})})
        require(runner, Cause::StoresWrong, *sweep.written, [&] { return tryStores(runner, sweep, before); });
}

void proveExercise(StepRunner& runner, const Exercise& exercise) {
    const std::string test = Exercise::testIds.at(exercise.kind);
    const auto stored = exercise.kind == Exercise::Cache ? std::optional(exercise.data) : std::nullopt;
    if (runner.trusts(test) && !holds(runner, stored, [&] { return tryExercise(runner, exercise); }))
        runner.distrust(test);
}

void proveChecks(StepRunner& runner, const Steps& steps, std::uint64_t seed) {
    const auto prove = [&](const Pattern& data, const std::function<Mismatch()>& proof) {
        require(runner, Cause::PlantedErrorsMissed, data, proof);
    };
    const auto data = hashed(seed);
    prove(data, [&] { return tryComplement(runner, data, {}, 0); });

    // Reporting every bit is slow, so the other kinds get only a share of a large memory.
    const auto buffer = runner.executor().buffers().front();
    const auto shareBytes = std::max(std::bit_floor(runner.executor().endOffset()) / 64, 4 * MiB);
    const Range share{buffer.begin, buffer.begin + std::min(shareBytes, buffer.bytes())};
    std::set kindsOfData{data.kind};
    const auto proveKindOf = [&](const Pattern& pattern) {
        if (kindsOfData.insert(pattern.kind).second)
            prove(pattern, [&] { return tryComplement(runner, pattern, share, 0); });
    };
    std::set<Exercise::Kind> kindsOfExercise;
    for (const auto& step : steps) {
        if (const auto* sweep = std::get_if<Sweep>(&step)) {
            proveKindOf(sweep->expected.value_or(data));
        } else if (const auto* wait = std::get_if<Wait>(&step); wait != nullptr && wait->busy) {
            proveKindOf(*stressInTurn(seed, 0).written);
        } else if (const auto* exercise = std::get_if<Exercise>(&step)) {
            if (kindsOfExercise.insert(exercise->kind).second)
                proveExercise(runner, *exercise);
        } else if (const auto* transfer = std::get_if<Transfer>(&step)) {
            prove(data, [&] { return tryLink(runner, transfer->range, derive(seed, 2)); });
        } else if (std::holds_alternative<Heat>(step) && kindsOfExercise.insert(Exercise::Burn).second) {
            proveExercise(runner, {Exercise::Burn, data});
            prove(data, [&] { return tryComplement(runner, data, share, 1); });
        }
    }
    prove(data, [&] { return tryPlantedSites(runner, data, derive(seed, 1)); });
}

} // namespace vrs
