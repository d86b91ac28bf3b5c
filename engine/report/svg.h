#pragma once

#include "wording/charts.h"
#include "wording/facts.h"

namespace vrs {

// The report's template supplies the titles and the colours.
std::string chartSvg(const Chart& chart);
std::string mapSvg(const std::vector<Region>& regions);

} // namespace vrs
