// A record's figures as people read them, worded once for the window, the console and the reports.
#pragma once

#include "diagnosis/assessment.h"
#include "record/record.h"
#include "wording/table.h"

namespace vrs {

struct Fact {
    std::string label;
    std::string value;
    Tone tone = Tone::Neutral;
};
using Facts = std::vector<Fact>;

Facts cardFacts(const RunRecord& record);
/// Empty if the width is unknown.
std::string busText(const RunRecord& record);
/// What the card claims, unless the run has shown that to be false.
std::uint64_t realMemoryBytes(const RunRecord& record);
/// What is worth knowing of a card before it is tested.
Facts idleFacts(const RunRecord& inspection);
/// How much a test could cover now, and what to close if that is too little. Empty if it is not known yet.
Fact forecastFact(const RunRecord& inspection);
/// What the card claims, beside what was measured.
Table claimsTable(const RunRecord& record);
/// Memory, link, cache and core: each OK, suspect, faulty or not tested.
Facts partFacts(const RunRecord& record);
/// Tested, errors, bandwidth, memory clock and temperatures: the latest while a run goes on, then its summary.
Facts keyFigures(const RunRecord& record);
Facts runFacts(const RunRecord& record);
Facts sensorFacts(const RunRecord& record);

/// In Focus, over the last moments.
double recentErrorsPerSecond(const RunRecord& record);
std::string bandwidthText(double bytesPerSecond);
/// Whether the bandwidth is normal for this card; empty where that cannot be told.
std::string bandwidthRemark(const RunRecord& record);
/// A number that is bad has a colour.
Tone toneOfErrors(const Assessment& assessment, const RunRecord& record);
Tone toneOfBandwidth(const Assessment& assessment);
/// Such as "1 error" or "43,105 errors".
std::string errorsText(std::uint64_t count);
std::string iterationsText(std::uint64_t count);
std::string orUnavailable(const std::string& text);
/// A serial number or the like, which a private result has left out.
std::string identityText(const std::string& text, const RunRecord& record);
std::string readingText(std::optional<double> reading, const char* unit);
/// The preset, and which memory tests ran if they are not its own.
std::string presetText(const RunRecord& record);
/// Of seconds since 1970.
std::string timeText(std::int64_t seconds);
/// The rule by which a long run's rows and timeline were merged; empty if they were not.
std::string thinningText(const RunRecord& record);

/// The memory tests that have started, then those of the plan that have not.
Table testTable(const RunRecord& record);
/// For one memory test, whose `row` is null if it has not started.
std::vector<std::string> testCells(const RunRecord& record, const std::string& test, const TestRow* row);
/// One row for each place at which errors were sampled.
Table placeTable(std::span<const ErrorSample> samples, std::size_t mostRows = maxSamplesPerRun);
/// The marks made in Focus, each with the rate of errors before and after it.
Table markTable(const RunRecord& record);
/// At which of them the errors stopped or fell; empty unless they clearly did.
std::string marksText(const Assessment& assessment);

enum class RegionState { Untested, Clean, Bad };

struct Region {
    RegionState state = RegionState::Untested;
    std::uint64_t offset = 0;
    std::uint64_t errorWords = 0;
};

std::vector<Region> regionsOf(const RunRecord& record);
/// The colour of what had no errors. Green would vouch for someone else's result, so that is grey.
Tone cleanToneOf(const RunRecord& record);

} // namespace vrs
