#pragma once

#include "record/record.h"

namespace vrs {

/// The rate of the matrix test, and how many single slips in `heat` and `matrix` are reported as the core's.
void benchCore(const DeviceInfo& device, unsigned runs);
/// Where a run's time and traffic went, and the longest wait for a point of its bandwidth plot.
void printShares(const RunRecord& record);

} // namespace vrs
