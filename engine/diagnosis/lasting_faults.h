#pragma once

#include "diagnosis/findings.h"

namespace vrs {

/// The faults of the places that failed again in the follow-up, or else again and again in the run.
struct LastingFaults {
    std::vector<Finding> findings;
    /// They spoil so many words that other errors cannot be counted fairly beside them.
    bool widespread = false;
    /// The errors that they leave unexplained, and the share of the sampled errors that those are.
    std::vector<ErrorSample> rest;
    double shareOfRest = 1;
};

LastingFaults findLastingFaults(const RunRecord& record);

/// The finding for errors, given by their wrong bits, that crowd into one data line. It removes them from `errors`.
std::optional<Finding> takeLineFinding(std::vector<std::uint32_t>& errors, const RunRecord& record);

} // namespace vrs
