// Records in, documents out. A document depends on nothing but its records.
#pragma once

#include "report/facts.h"
#include "report/fleet.h"

namespace vrs {

using Records = std::vector<RunRecord>;

std::string htmlReport(const Records& records);
std::string jsonReport(const Records& records);
/// One row for each iteration and memory test.
std::string resultsCsv(const Records& records);
std::string errorsCsv(const Records& records);
std::string sensorsCsv(const Records& records);

/// A few lines for a forum post or a ticket.
std::string summaryText(const RunRecord& record);
std::string tableText(const Table& table);
/// memtestCL's closing line. It reads "0 errors" for a pass and for nothing else.
std::string finalLine(const Records& records);

/// One column for each run.
Table comparisonTable(const Records& records);

Table fleetTable(const Fleet& fleet);
std::string fleetHtml(const Fleet& fleet);
std::string fleetJson(const Fleet& fleet);
std::string fleetCsv(const Fleet& fleet);

} // namespace vrs
