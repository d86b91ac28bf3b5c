// Records in, documents out. A document depends on nothing but its records.
#pragma once

#include "record/privacy.h"
#include "report/fleet.h"
#include "wording/comparison.h"
#include "wording/facts.h"

namespace vrs {

using Records = std::vector<RunRecord>;

std::string htmlReport(const Records& records);
std::string jsonReport(const Records& records);
/// One row for each iteration and memory test.
std::string resultsCsv(const Records& records);
/// One row for each card.
std::string summaryCsv(const Records& records);
std::string errorsCsv(const Records& records);
std::string sensorsCsv(const Records& records);

/// For each card's labels, the value of each metric.
using CardMetrics = std::map<std::string, std::map<std::string, std::string>>;
CardMetrics metricsIn(const std::string& text);
/// For when so many cards of this allotment, or else of the whole computer, have been found.
void forgetMissingCards(CardMetrics& metrics, const std::optional<std::string>& allotment, std::size_t cardsFound);
/// Those of `others` that are about another card are kept. `allotment` says which of the computer's cards were meant.
std::string prometheusText(const Records& records, bool strict, CardMetrics others = {},
                           const std::string& allotment = "all");

/// The device, the verdict and its main reason, on one line.
std::string verdictLine(const RunRecord& record);
/// A few lines for a forum post or a ticket.
std::string summaryText(const RunRecord& record);
std::string tableText(const Table& table);
/// memtestCL's closing line. It reads "0 errors" for a pass and for nothing else.
std::string finalLine(const Records& records);

std::string finalLine(const Fleet& fleet);

std::string comparisonHtml(const std::vector<Comparison>& comparisons);
std::string comparisonText(const std::vector<Comparison>& comparisons);

std::string countsLine(const Fleet& fleet);
/// How many runs had each cause of failure or each warning, by its id.
std::string causesLine(const Fleet& fleet);
Table fleetTable(const Fleet& fleet);
std::string fleetHtml(const Fleet& fleet);
std::string fleetJson(const Fleet& fleet);
std::string fleetCsv(const Fleet& fleet);

} // namespace vrs
