#include "diagnosis/focus_choice.h"

#include "diagnosis/assessment.h"
#include "diagnosis/places.h"
#include "memtests/catalogue.h"
#include "preparation/sizing.h"

#include <algorithm>

namespace vrs {
namespace {

Range failingRange(const RunRecord& record) {
    const auto& coverage = record.coverage;
    auto range = bulkOf(record.errors, coverage.regionBytes);
    // A smaller range would stay in the cache. Block moves need whole pairs of their blocks.
    const auto least = record.start.device.kind == DeviceKind::Cpu ? std::min(coverage.endOffset / 4, assumedCacheBytes)
                                                                   : bytesPastCache();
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
    if (const auto assessment = assess(record);
        assessment.has(Finding::Addressing) || assessment.has(Finding::MirroredCapacity))
        choice.range = {0, record.coverage.endOffset};
    return choice;
}

} // namespace vrs
