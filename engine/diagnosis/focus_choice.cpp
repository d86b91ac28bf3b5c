#include "diagnosis/focus_choice.h"

#include "diagnosis/findings.h"
#include "memtests/catalogue.h"
#include "preparation/sizing.h"

#include <algorithm>

namespace vrs {
namespace {

Range failingRange(const RunRecord& record) {
    const auto& coverage = record.coverage;
    Range range;
    std::uint64_t before = 0;
    // The outer 2% at each end may be strays.
    for (const auto& [region, words] : record.errors.regions) {
        if (ratio(before, record.errors.words) <= 0.02)
            range.begin = region * coverage.regionBytes;
        if (ratio(before, record.errors.words) < 0.98)
            range.end = (region + std::uint64_t{1}) * coverage.regionBytes;
        before += words;
    }
    // A smaller range would stay in the cache. Block moves need whole pairs of their blocks.
    const auto least = record.start.device.kind == DeviceKind::Cpu ? std::min(coverage.endOffset / 4, assumedCacheBytes)
                                                                   : 4 * assumedCacheBytes;
    constexpr auto unit = 2 * MiB;
    range.end = std::min(std::max(std::min(range.end, coverage.endOffset), range.begin + least) + unit - 1,
                         coverage.endOffset + unit - 1) /
                unit * unit;
    range.end = std::min(range.end, coverage.endOffset);
    range.begin = std::min(range.begin, range.end - std::min(range.end, least)) / unit * unit;
    return range;
}

} // namespace

FocusChoice chooseFocus(const RunRecord& record) {
    FocusChoice choice{"hashed", failingRange(record)};
    double best = 0;
    for (const auto& row : record.totalsByTest())
        if (const double rate = static_cast<double>(row.errorWords) / std::max(row.work.seconds, 1e-6);
            testWithId(row.test) != nullptr && testWithId(row.test)->part == Part::Memory && rate > best)
            std::tie(best, choice.test) = std::pair(rate, row.test);
    // These faults need a write elsewhere to show.
    const auto findings = diagnose(record);
    if (std::ranges::any_of(findings, [](const Finding& f) {
            return f.code == Finding::Addressing || f.code == Finding::MirroredCapacity;
        }))
        choice.range = {0, record.coverage.endOffset};
    return choice;
}

} // namespace vrs
