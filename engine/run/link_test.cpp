#include "run/link_test.h"

#include "base/exceptions.h"
#include "run/step_runner.h"

#include <algorithm>

namespace vrs {
namespace {

// Wrong words that are closer than the largest usual packet are one event.
constexpr std::uint64_t packetBytes = 512;

class SpoiltWords {
public:
    /// Offsets come in rising order.
    void add(std::uint64_t offset) {
        errors.events += errors.count++ == 0 || offset - last_ >= packetBytes ? 1 : 0;
        last_ = offset;
    }

    PartErrors errors{"link"};

private:
    std::uint64_t last_ = 0;
};

PartErrors asLinkErrors(const ErrorsFound& found) {
    SpoiltWords spoilt;
    for (const auto& sample : found.samples)
        spoilt.add(sample.offset);
    spoilt.errors.count = found.totals.words;
    return spoilt.errors;
}

} // namespace

PartErrors spoiltWords(std::span<const std::uint32_t> sent, std::span<const std::uint32_t> back, std::uint32_t flip) {
    SpoiltWords spoilt;
    if (flip == 0 && std::ranges::equal(sent, back))
        return spoilt.errors;
    for (std::size_t i = 0; i < sent.size(); ++i)
        if ((sent[i] ^ back[i]) != flip)
            spoilt.add(i * wordBytes);
    return spoilt.errors;
}

Range LinkTest::prepare(Range range, std::uint64_t seed) {
    const auto [sent, fetched] = runner_.executor().stagingAreas(range.bytes());
    range.end = range.begin + std::min<std::uint64_t>(range.bytes(), sent.size_bytes());
    if (range.begin != prepared_.begin || range.end != prepared_.end) {
        prepared_ = range;
        data_ = hashed(seed);
        sent_ = sent.first(range.bytes() / wordBytes);
        fetched_ = fetched.first(sent_.size());
        data_.write(range.begin, sent_);
    }
    return range;
}

ErrorsFound LinkTest::sendUp(Range range) {
    const double start = runner_.clock().seconds();
    runner_.executor().upload(range.begin, sent_.first(range.bytes() / wordBytes));
    transferSeconds_ += runner_.clock().seconds() - start;
    return runner_.observe({check(data_).in(range)}).errors;
}

PartErrors LinkTest::fetchBack(Range range, std::uint32_t flip) {
    const auto fetched = fetched_.first(range.bytes() / wordBytes);
    const double start = runner_.clock().seconds();
    runner_.executor().download(range.begin, fetched);
    transferSeconds_ += runner_.clock().seconds() - start;
    return spoiltWords(sent_.first(fetched.size()), fetched, flip);
}

void LinkTest::run(const Transfer& transfer, const Destination& to, std::uint64_t seed) {
    const auto range = prepare(transfer.range, seed);
    // The sweeps here are only the means, so the work that is counted is the transfers alone.
    const auto isRightOnCard = [&](const Steps& steps) {
        bool right = true;
        runner_.run(steps, [&](const BatchResult& batch) {
            right = right && batch.errors.totals.words == 0;
            to(batch.withoutWork());
        });
        return right;
    };
    const auto fetch = [&](std::uint32_t flip) {
        const auto wrong = fetchBack(range, flip);
        if (isRightOnCard({check(data_ ^ flip).in(range)}))
            to({.partErrors = wrong});
    };
    const auto send = [&] {
        const auto found = sendUp(range);
        if (found.totals.words == 0)
            return;
        const bool stayed = runner_.observe({check(data_).in(range)}).errors.totals.words > 0;
        if (isRightOnCard({fill(~data_).in(range), fill(data_).in(range), check(data_).in(range)}) && stayed)
            to({.partErrors = asLinkErrors(found)});
        else
            to({.errors = found});
    };

    for (unsigned round = 0; round < transfer.rounds; ++round) {
        runner_.passCheckpoint();
        const double start = runner_.clock().seconds();
        transferSeconds_ = 0;
        // A wrong word counts only once it is known whose it is, so no round is left halfway.
        runner_.uninterrupted([&] {
            // Each direction carries the opposite of what is there already, so that a transfer that is dropped shows.
            isRightOnCard({checkAndFill(round == 0 ? transfer.held : data_, ~data_).in(range)});
            if (round % 2 == 0)
                fetch(~0U);
            send();
            if (round % 2 == 1)
                fetch(0);
        });
        runner_.meter().addIdle(runner_.clock().seconds() - start - transferSeconds_);
        const auto bytes = 2 * range.bytes();
        to({bytes, bytes, {}, 0, {.test = "link", .comparisons = bytes / wordBytes}});
    }
    isRightOnCard({checkAndFill(data_, transfer.held).in(range)});
}

std::uint64_t LinkTest::misreportsOfPlantedWord(Range range, std::uint64_t seed) {
    range = {prepare(range, seed).begin, range.begin + 4 * KiB};
    auto& planted = sent_[range.bytes() / wordBytes - 1];
    const auto sendSpoilt = [&] {
        planted ^= 1;
        runner_.executor().upload(range.begin, sent_.first(range.bytes() / wordBytes));
        planted ^= 1;
        return runner_.observeRaw({check(data_).in(range)}).errors.totals.words;
    };
    const auto fromOne = [](std::uint64_t reported) { return reported == 0 ? 1 : reported - 1; };
    const auto up = sendSpoilt();
    return std::max(fromOne(up), fromOne(fetchBack(range, 0).count));
}

// The evidence needs no kernel, since kernels that were dropped also give counters that make no sense.
PartErrors LinkTest::provenErrors() {
    constexpr unsigned rounds = 64;
    auto& executor = runner_.executor();
    const auto withCounters = [&](const auto& work) {
        executor.discard();
        try {
            work();
        } catch (const DriverFailure&) {
            executor.discard();
        } catch (const StartAgain&) {
            // The batch was lost, and shows nothing.
        }
    };
    withCounters([&] { return executor.buffers().empty() && executor.addBuffer({0, 64 * KiB}); });
    const auto buffer = executor.buffers().at(0);
    const auto bytes = std::min(buffer.bytes() / 2, 256 * KiB);
    std::map<std::uint64_t, unsigned> failuresAt;
    PartErrors wrong;
    for (unsigned round = 0; round < rounds; ++round) {
        // The window moves, so that a fault of the link does not stay at one offset as a bad cell does.
        const auto begin = buffer.begin + round * 17 * vectorBytes % bytes;
        std::vector<std::uint32_t> words(bytes / wordBytes);
        (hashed(round / 2) ^ (round % 2 == 0 ? 0U : ~0U)).write(begin, words);
        executor.upload(begin, words);
        const auto back = executor.download({begin, begin + bytes});
        // One value throughout is what a reset leaves, and no slip of the link.
        if (std::ranges::count(back, back.front()) == std::ssize(back))
            continue;
        wrong += spoiltWords(words, back);
        wrong.comparisons += words.size();
        for (std::size_t i = 0; i < words.size(); ++i)
            if (back[i] != words[i])
                ++failuresAt[begin + i * wordBytes];
    }
    bool memoryFails = std::ranges::any_of(failuresAt, [](const auto& place) { return place.second >= rounds / 4; });
    const Range all{buffer.begin, buffer.begin + 2 * bytes};
    for (unsigned round = 0; round < rounds && wrong.count > 0 && !memoryFails; ++round)
        withCounters([&] {
            memoryFails =
                runner_.observeRaw({fill(hashed(round)).in(all), check(hashed(round)).in(all)}).errors.totals.words > 0;
        });
    return memoryFails || wrong.events < 2 ? PartErrors() : wrong;
}

} // namespace vrs
