#include "diagnosis/judging.h"

#include "watch/health_watch.h"

#include <algorithm>

namespace vrs {
namespace {

bool makerCallsForService(const Notice& notice) {
    return notice.kind().nodeAction == NodeAction::Drain &&
           (notice.code != Notice::Xid || isGraveXid(notice.values.whole("xid")));
}

// Any other cause would let every job through unchecked.
bool mayPassNextTime(const Cause& cause) {
    if (cause.code == Cause::SizeNotFree)
        return cause.values.whole("wanted_bytes") < cause.values.whole("device_bytes");
    constexpr std::array passing{Cause::NothingFree,  Cause::SizeNotGiven, Cause::OutOfMemory,
                                 Cause::BuildTooSlow, Cause::Killed,       Cause::SeveralSlices};
    return std::ranges::count(passing, cause.code) > 0 || cause.values.whole("busy") != 0;
}

} // namespace

// A full disk, a copy or `kill -9` cuts a journal short too, so that alone says nothing against the card. But whoever
// has asked for the loads to be tried apart is waiting for just that.
bool hasCrashed(const RunRecord& record) {
    const auto ending = record.end.ending;
    return ending == Ending::DeviceFailed || ending == Ending::Hung ||
           (ending == Ending::Interrupted &&
            (record.stalledSeconds > 0 || record.has(Notice::Xid) || isAtRaisedStep(record) ||
             (record.start.plan.findsCrashes() && !record.current.test.empty())));
}

Verdict verdictOf(const RunRecord& record) {
    if (record.errorCount() > 0)
        return Verdict::ErrorsFound;
    if (hasCrashed(record))
        return Verdict::DeviceFailed;
    switch (record.end.ending) {
    case Ending::Completed:
        return record.has(Notice::TestUnproved) ? Verdict::Incomplete : Verdict::Pass;
    case Ending::CouldNotStart:
    case Ending::Missing:
    case Ending::Interrupted:
        return Verdict::CouldNotTest;
    default:
        return Verdict::Incomplete;
    }
}

NodeAction nodeActionOf(const RunRecord& record) {
    const auto& [ending, cause] = record.end;
    if (record.simulated())
        return NodeAction::Keep;
    // Spoilt counters become errors only once their stage has got through, which a run that is cut short may not see.
    if (record.errorCount() > 0 || record.has(Notice::CountersSpoilt) ||
        std::ranges::any_of(record.notices, makerCallsForService))
        return NodeAction::Drain;
    if (ending == Ending::Hung)
        return NodeAction::Retry;
    return ending == Ending::DeviceFailed || (ending == Ending::CouldNotStart && !mayPassNextTime(cause))
               ? NodeAction::Drain
               : NodeAction::Keep;
}

} // namespace vrs
