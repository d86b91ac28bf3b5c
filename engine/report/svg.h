#pragma once

#include "report/charts.h"
#include "report/facts.h"

namespace vrs {

// Both hold numbers only; the report's template supplies all text and colours.
std::string chartSvg(const Chart& chart);
std::string mapSvg(const std::vector<Region>& regions);

} // namespace vrs
