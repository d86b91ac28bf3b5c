#pragma once

namespace vrs {

/// What a 72-hour run and a fleet of 1,000 cost in disk, RAM and time. Needs no GPU.
void benchJournals();

} // namespace vrs
