#pragma once

#include "record/notice.h"

namespace vrs {

/// For the notices of diagnosis/signs.cpp.
std::string signText(const Notice& sign);

} // namespace vrs
