#pragma once

#include "record/follow_up.h"

namespace vrs {

/// What came of trying a failing place again.
enum class Recurrence { None, AfterRewriting, AfterWait, InReplay };

/// A failure counts only if errors that strike anywhere would hardly have hit this very place.
Recurrence recurrenceOf(const PlaceTrial& place, const FollowUp& followUp, std::uint64_t bytesTested);

} // namespace vrs
