#include "diagnosis/slips.h"

#include "memtests/catalogue.h"

#include <algorithm>
#include <set>

namespace vrs {
namespace {

// Bad memory fails about as often in the logic tests as in any other.
constexpr double leastTimesRateElsewhere = 10;

// This goes by the exact counts, since which words get sampled depends on the order in which the groups ran.
std::uint64_t slipsThatFitCounts(const RunRecord& record) {
    std::uint64_t words = 0;
    std::uint64_t bytes = 0;
    std::uint64_t wordsElsewhere = record.followUp.provoked.words;
    std::uint64_t bytesElsewhere = record.followUp.rounds * record.coverage.bytesTested;
    for (const auto& row : record.totalsByTest()) {
        const bool logic = isLogicTest(row.test);
        (logic ? words : wordsElsewhere) += row.errorWords;
        (logic ? bytes : bytesElsewhere) += row.work.bytesChecked;
    }
    if (ratio(words, bytes) < leastTimesRateElsewhere * ratio(wordsElsewhere, bytesElsewhere))
        return 0;
    return words * wordBytes / (vectorsPerCalculation * vectorBytes);
}

} // namespace

bool isLogicTest(const std::string& id) {
    const auto* test = testWithId(id);
    return test != nullptr && test->part == Part::Core;
}

std::uint64_t takeSlips(std::vector<ErrorSample>& samples, const RunRecord& record) {
    const auto slips = slipsThatFitCounts(record);
    const auto slipOf = [](const ErrorSample& s) { return std::tuple(s.test, s.iteration, s.expected ^ s.actual); };
    using Slip = decltype(slipOf(samples.front()));
    std::map<Slip, std::uint64_t> samplesOfSlip;
    std::map<std::tuple<std::string, std::uint64_t, std::uint64_t>, std::set<Slip>> slipsInVector;
    std::uint64_t inLogic = 0;
    for (const auto& sample : samples)
        if (isLogicTest(sample.test)) {
            ++inLogic;
            ++samplesOfSlip[slipOf(sample)];
            slipsInVector[{sample.test, sample.iteration, sample.offset / vectorBytes}].insert(slipOf(sample));
        }
    std::vector<std::pair<Slip, std::uint64_t>> likeliest(samplesOfSlip.begin(), samplesOfSlip.end());
    std::ranges::stable_sort(likeliest, std::greater(), [](const auto& slip) { return slip.second; });
    likeliest.resize(std::min<std::size_t>(likeliest.size(), slips));
    std::set<Slip> taken;
    std::uint64_t explained = 0;
    for (const auto& [slip, count] : likeliest) {
        taken.insert(slip);
        explained += count;
    }
    // A garbled block has as many wrong words as several slips, but each is wrong in other bits.
    const auto mixed =
        std::ranges::count_if(slipsInVector, [](const auto& vector) { return vector.second.size() > 1; });
    if (explained * 2 <= inLogic || ratio(mixed, slipsInVector.size()) > 0.5)
        return 0;
    std::erase_if(samples, [&](const auto& sample) { return taken.contains(slipOf(sample)); });
    return slips;
}

} // namespace vrs
