#pragma once

#include "diagnosis/channels.h"
#include "opencl/executor.h"

#include <functional>

namespace vrs {

/// Times reads on the card to learn its memory channels, and counts the failing places in each. Empty if there are too
/// few places, or no channels can be found in the time that is left.
std::vector<std::uint64_t> locateInChannels(Executor& executor, const Offsets& failing, std::uint64_t seed,
                                            const std::function<std::uint64_t()>& randomOffset,
                                            const std::function<double()>& secondsLeft);

} // namespace vrs
