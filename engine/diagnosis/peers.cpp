#include "diagnosis/assessment.h"

#include "base/median.h"
#include "preparation/sizing.h"

#include <bit>

namespace vrs {
namespace {

/// The model, the tests whose speed is compared, and the size, which matters only while it is small.
using Likeness = std::tuple<std::string, std::vector<std::string>, std::uint64_t>;

// Empty where the simulator or the counting of errors cost speed, which would say nothing about the card.
std::optional<Likeness> likenessOf(const RunRecord& record) {
    if (record.simulated() || record.errorCount() > 0 || sustainedBandwidth(record) <= 0)
        return std::nullopt;
    const bool ranHashed = std::ranges::count(record.rows, "hashed", &TestRow::test) > 0;
    return Likeness{record.start.device.name, ranHashed ? std::vector<std::string>{"hashed"} : record.start.plan.tests,
                    std::bit_floor(std::min(record.coverage.bytesTested, bytesPastCache()))};
}

} // namespace

void compareWithPeers(const std::vector<std::pair<const RunRecord*, Assessment*>>& runs) {
    constexpr double leastShareOfPeers = 0.8;
    std::map<Likeness, std::vector<double>> speeds;
    for (const auto& [record, assessment] : runs)
        if (const auto likeness = likenessOf(*record))
            speeds[*likeness].push_back(sustainedBandwidth(*record));
    std::map<Likeness, double> usual;
    for (const auto& [likeness, ofPeers] : speeds)
        usual[likeness] = medianOf(ofPeers).value_or(0);
    for (const auto& [record, assessment] : runs)
        if (const auto likeness = likenessOf(*record);
            likeness && sustainedBandwidth(*record) < leastShareOfPeers * usual[*likeness]) {
            assessment->slowerThanPeers = true;
            assessment->tone = std::max(assessment->tone, Tone::Warning);
        }
}

} // namespace vrs
