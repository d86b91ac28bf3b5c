#pragma once

#include "record/follow_up.h"

namespace vrs {

/// What came of trying a failing place again.
enum class Recurrence { None, AfterRewriting, AfterWait, InReplay };

/// A failure counts only if errors that strike anywhere would hardly have hit this very place.
Recurrence recurrenceOf(const PlaceTrial& place, const FollowUp& followUp, std::uint64_t bytesTested);

/// More wrong bits than one byte lane can explain.
bool isWide(std::uint32_t wrongBits);

} // namespace vrs
