#include "journal/old_releases.h"

namespace vrs {

void bringUpToDate(RunRecord& record) {
    const auto& version = record.start.version;
    const bool before120 = version == "1.0.0" || version == "1.1.0";
    if (!before120 && version != "1.2.0")
        return;
    record.testsAddedSince = {"load-pulses", "ones-zeros"};
    // They did not tell a freeze from other stalls.
    record.secondsFrozen = record.secondsLostToStalls >= leastFreezeSeconds ? record.secondsLostToStalls : 0;
    if (!before120)
        return;
    record.testsAddedSince.insert(record.testsAddedSince.end(), {"matrix", "narrow-writes"});
    // They knew no fair size, but gave a notice where an automatic size fell short.
    if (!record.start.plan.size.wantsAll() || record.has(Notice::LowCoverage))
        record.coverage.fairBytes = record.start.device.memoryBytes;
    // They did not count events.
    for (auto& part : record.partErrors)
        if (part.events == 0 && part.comparisons == 0)
            part.events = part.count;
}

} // namespace vrs
