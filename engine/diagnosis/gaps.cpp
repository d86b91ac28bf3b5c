#include "diagnosis/judging.h"

#include "memtests/catalogue.h"
#include "preparation/sizing.h"

#include <algorithm>

namespace vrs {
namespace {

bool fitsCache(const RunRecord& record) {
    const auto& device = record.start.device;
    // No known card has more cache than this for its memory.
    constexpr double mostShareOfMemory = 1.0 / 128;
    const auto assumedBytes = std::min(assumedCacheBytes, scaled(device.memoryBytes, mostShareOfMemory));
    const auto cacheBytes = record.cache.bytesPerSecond > 0 ? record.cache.bytes : assumedBytes;
    return device.kind != DeviceKind::Cpu && record.coverage.bytesTested < bytesPastCache(cacheBytes);
}

bool testedMemory(const RunRecord& record) {
    return std::ranges::any_of(record.rows, [](const TestRow& row) {
        const auto* test = testWithId(row.test);
        return test != nullptr && test->part == Part::Memory && !test->triesLittle && !row.unsupported;
    });
}

} // namespace

bool isAtLowClock(const RunRecord& record) {
    const auto clock = workingMemoryMegahertz(record);
    return clock && *clock < leastShareOfWorkingClock * record.card.maxMemoryMegahertz.value_or(0);
}

std::vector<Gap> gapsOf(const RunRecord& record) {
    std::vector<Gap> gaps;
    const auto& plan = record.start.plan;
    if (coversLittle(record.coverage.bytesTested, record.start.device, record.coverage.fairBytes))
        gaps.push_back(plan.size.wantsAll() && record.start.device.kind != DeviceKind::Cpu ? Gap::LowCoverage
                                                                                           : Gap::SmallSize);
    if (fitsCache(record))
        gaps.push_back(Gap::FitsCache);
    if (!testedMemory(record))
        gaps.push_back(Gap::NoMemoryTest);
    else if (isAtLowClock(record))
        gaps.push_back(Gap::LowClock);
    if (plan.tunes())
        gaps.push_back(Gap::Tuning);
    return gaps;
}

} // namespace vrs
