// A record's figures as people read them, worded once for the window, the console and the reports.
#pragma once

#include "record/record.h"

namespace vrs {

struct Fact {
    std::string label;
    std::string value;
};
using Facts = std::vector<Fact>;

Facts cardFacts(const DeviceInfo& device, const CardFacts& card);
Facts runFacts(const RunRecord& record);
Facts sensorFacts(const RunRecord& record);

/// Of the hashed test, which every preset but classic has; otherwise of the whole run.
double sustainedBandwidth(const RunRecord& record);
/// Over the last few seconds.
double recentBandwidth(const RunRecord& record);
/// In Focus, over the last moments.
double recentErrorsPerSecond(const RunRecord& record);
/// With its share of the card's theoretical peak, where that is known.
std::string bandwidthText(double bytesPerSecond, const CardFacts& card);
std::string readingText(std::optional<double> reading, const char* unit);
/// The preset, and which memory tests ran if they are not its own.
std::string presetText(const Plan& plan);
std::string startTimeText(const RunRecord& record);
/// The rule by which a long run's rows and timeline were merged; empty if they were not.
std::string thinningText(const RunRecord& record);

struct Table {
    std::vector<std::string> headings;
    std::vector<std::vector<std::string>> rows;
};

/// The memory tests that have started, then those of the plan that have not.
Table testTable(const RunRecord& record);
Table sampleTable(std::span<const ErrorSample> samples);

enum class RegionState { Untested, Clean, Bad };

struct Region {
    RegionState state = RegionState::Untested;
    std::uint64_t offset = 0;
    std::uint64_t errorWords = 0;
};

std::vector<Region> regionsOf(const RunRecord& record);

} // namespace vrs
