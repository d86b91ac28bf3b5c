#include "diagnosis/node_action.h"

#include "watch/health_watch.h"

#include <algorithm>

namespace vrs {
namespace {

bool makerCallsForService(const Notice& notice) {
    return notice.kind().nodeAction == NodeAction::Drain &&
           (notice.code != Notice::Xid || isGraveXid(notice.values.whole("xid")));
}

} // namespace

NodeAction nodeActionOf(const RunRecord& record) {
    const auto& [ending, cause] = record.end;
    if (record.simulated())
        return NodeAction::Keep;
    if (record.errorCount() > 0 || std::ranges::any_of(record.notices, makerCallsForService))
        return NodeAction::Drain;
    if (ending == Ending::Hung)
        return NodeAction::Retry;
    const bool unusable =
        cause.code == Cause::DeviceGone || (cause.code == Cause::CannotOpen && cause.values.whole("busy") == 0);
    return unusable || ending == Ending::DeviceFailed ? NodeAction::Drain : NodeAction::Keep;
}

} // namespace vrs
