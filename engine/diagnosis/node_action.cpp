#include "diagnosis/node_action.h"

#include <algorithm>

namespace vrs {
namespace {

bool makerCallsForService(const Notice& notice) {
    // These Xids are about memory, the link to other cards, the bus and the firmware. Others are a program's own fault.
    constexpr std::array<std::uint64_t, 12> graveXids{48, 62, 63, 64, 74, 79, 92, 94, 95, 119, 120, 140};
    constexpr std::array codes{Notice::NeedsReset,    Notice::RemapPending, Notice::ManyRetiredPages,
                               Notice::RecordCorrupt, Notice::OnChipEcc,    Notice::EarlierEcc};
    return std::ranges::count(codes, notice.code) > 0 ||
           (notice.code == Notice::Xid && std::ranges::count(graveXids, notice.values.whole("xid")) > 0);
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
