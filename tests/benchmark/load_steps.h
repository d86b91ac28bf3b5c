#pragma once

namespace vrs {

/// From now on, every launch of this process is timed by the card's own clock.
void startTimingLaunches();
/// Prints how many large launches have followed an idle gap since then, and ends the timing.
void printLoadSteps();

} // namespace vrs
