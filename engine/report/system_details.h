#pragma once

#include "record/record.h"

namespace vrs {

/// All that a bug report needs, as JSON: what the system and each driver answered, and what was made of it. It holds
/// no serial number or computer name. The files in tests/fixtures/computers have this format.
std::string systemDetails(const DeviceList& list);

/// The same, with the runs as a journal and what was made of them. Nothing in it identifies the card or the computer.
std::string bugReport(const DeviceList& list, const std::vector<RunRecord>& records);

} // namespace vrs
