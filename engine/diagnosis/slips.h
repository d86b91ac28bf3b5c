#pragma once

#include "record/record.h"

namespace vrs {

/// A slip is one wrong calculation in a logic test. It spoils many words, all in the same bits.
/// Removes the samples that slips explain, and returns how many slips there were.
std::uint64_t takeSlips(std::vector<ErrorSample>& samples, const RunRecord& record);

/// Whether this memory test writes the results of calculations, so that its errors may have no place of their own.
bool isLogicTest(const std::string& id);

} // namespace vrs
