#include "opencl/tally_copies.h"

#include "memtests/pattern.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <optional>
#include <tuple>

namespace vrs {
namespace {

using kernel::Stripe;

constexpr std::size_t wordsIn(std::size_t bytes) {
    return bytes / sizeof(std::uint32_t);
}

constexpr std::size_t stripeWords = wordsIn(sizeof(Stripe));
constexpr std::size_t sampleWords = wordsIn(sizeof(kernel::Sample));
constexpr std::size_t samplesAt = wordsIn(offsetof(Stripe, samples));

bool isCounter(std::size_t word) {
    return word >= kernel::StripeCount * stripeWords || word % stripeWords < samplesAt;
}

class Copy {
public:
    Copy(std::span<const std::uint32_t> all, std::uint32_t number)
        : words_(all.subspan(std::size_t{number} * kernel::TallyWords, kernel::TallyWords)),
          blank_(blankTallies().subspan(std::size_t{number} * kernel::TallyWords)),
          shift_(scramble(number) % kernel::TallyWords), inverseOfFactor_(inverseOf(scramble(number + 1) | 1)) {}

    [[nodiscard]] std::uint32_t countAt(std::size_t word) const {
        return (words_[placeOf(word)] - blank_[placeOf(word)]) * inverseOfFactor_;
    }

    /// Empty if the seal is not whole.
    [[nodiscard]] std::optional<kernel::Sample> sampleAt(std::size_t stripe, std::size_t slot) const {
        const auto words = slotIn(words_, stripe, slot);
        // From 0, a slot that reads as zeros would have a whole seal.
        std::uint32_t seal = ~0U;
        for (const auto word : std::span(words).first(sampleWords - 1))
            seal = scramble(seal ^ word);
        return seal == words.back() ? std::optional(std::bit_cast<kernel::Sample>(words)) : std::nullopt;
    }

    [[nodiscard]] bool isBlank(std::size_t stripe, std::size_t slot) const {
        return slotIn(words_, stripe, slot) == slotIn(blank_, stripe, slot);
    }

private:
    using Slot = std::array<std::uint32_t, sampleWords>;

    [[nodiscard]] std::size_t placeOf(std::size_t word) const {
        return word + shift_ - (word + shift_ < words_.size() ? 0 : words_.size());
    }

    [[nodiscard]] Slot slotIn(std::span<const std::uint32_t> copy, std::size_t stripe, std::size_t slot) const {
        const auto first = stripe * stripeWords;
        Slot words{};
        for (std::size_t i = 0; i < sampleWords; ++i)
            words[i] = copy[placeOf(first + samplesAt + slot * sampleWords + i)];
        return words;
    }

    std::span<const std::uint32_t> words_;
    std::span<const std::uint32_t> blank_;
    std::size_t shift_;
    std::uint32_t inverseOfFactor_;
};

// Wrong copies can agree in two ways: on a huge count, if they are wrong in the same high bit, and on 0, if their
// writes were lost. So the count with the most copies is taken, and a huge one only if no other has two. A receipt can
// be any number, and is measured from the one that is `expected`.
std::uint32_t agreedCount(const std::vector<Copy>& copies, std::size_t word, std::uint32_t expected,
                          PlainTally& tally) {
    constexpr std::uint32_t hugeCount = 1U << 26;
    std::array<std::uint32_t, kernel::TallyCopies> room{};
    const auto counts = std::span(room).first(copies.size());
    std::ranges::transform(copies, counts.begin(), [&](const Copy& copy) { return copy.countAt(word) - expected; });
    auto agreed = std::ranges::min(counts);
    auto votes = std::ranges::count(counts, agreed);
    if (2 * votes <= std::ssize(counts)) {
        std::ranges::sort(counts);
        for (auto first = counts.begin(); first != counts.end() && (*first < hugeCount || votes < 2);) {
            const auto last = std::upper_bound(first, counts.end(), *first);
            if (last - first > votes)
                std::tie(agreed, votes) = std::pair(*first, last - first);
            first = last;
        }
    }
    tally.lostCounters += votes < 2 ? 1 : 0;
    tally.wrongWords += counts.size() - (votes < 2 ? 0 : votes);
    return (votes < 2 ? 0 : agreed) + expected;
}

void addSamples(const std::vector<Copy>& copies, std::size_t stripe, PlainTally& tally) {
    const auto filled = std::min<std::size_t>(tally.counters.stripes[stripe].samplesOffered, kernel::SamplesPerStripe);
    const auto first = tally.samples.size();
    const auto isNew = [&](const kernel::Sample& sample) {
        return std::ranges::none_of(std::span(tally.samples).subspan(first), [&](const kernel::Sample& kept) {
            return kept.wordLow == sample.wordLow && kept.tag == sample.tag;
        });
    };
    for (const auto& copy : copies)
        for (std::size_t slot = 0; slot < filled && tally.samples.size() - first < filled; ++slot)
            if (const auto kept = copy.sampleAt(stripe, slot); kept && isNew(*kept))
                tally.samples.push_back(*kept);
    if (copies.size() > 1)
        return;
    tally.wrongWords += filled - (tally.samples.size() - first);
    for (auto slot = filled; slot < kernel::SamplesPerStripe; ++slot)
        tally.wrongWords += copies.front().isBlank(stripe, slot) ? 0 : 1;
}

} // namespace

std::span<const std::uint32_t> blankTallies() {
    static const auto blank = [] {
        std::vector<std::uint32_t> words(std::size_t{kernel::TallyCopies} * kernel::TallyWords);
        for (std::uint32_t word = 0; word < words.size(); ++word)
            words[word] = scramble(~word);
        return words;
    }();
    return blank;
}

PlainTally decodeTally(std::span<const std::uint32_t> fetched, std::span<const std::uint32_t> receipts) {
    static_assert(offsetof(Stripe, receipt) == 0);
    std::vector<Copy> copies;
    for (std::uint32_t number = 0; number < fetched.size() / kernel::TallyWords; ++number)
        copies.emplace_back(fetched, number);
    PlainTally tally;
    std::array<std::uint32_t, kernel::TallyWords> counts{};
    for (std::size_t word = 0; word < counts.size(); ++word) {
        const bool isReceipt = word % stripeWords == 0 && word / stripeWords < receipts.size();
        if (isCounter(word))
            counts[word] = copies.size() == 1
                               ? copies.front().countAt(word)
                               : agreedCount(copies, word, isReceipt ? receipts[word / stripeWords] : 0, tally);
    }
    tally.counters = std::bit_cast<kernel::Tally>(counts);
    for (std::size_t stripe = 0; stripe < kernel::StripeCount; ++stripe)
        addSamples(copies, stripe, tally);
    return tally;
}

} // namespace vrs
