// The engine records codes and values. They become sentences in this layer alone, so that all outputs agree.
#pragma once

#include "base/cause.h"
#include "device/device.h"
#include "record/notice.h"

namespace vrs {

/// Empty for Cause::None.
std::string causeText(const Cause& cause);
/// What could not be read, and why.
std::string problemText(const DeviceInfo& unreadable);
std::string noticeText(const Notice& notice);
/// The same, marked as a warning if it is one.
std::string noticeLine(const Notice& notice);

} // namespace vrs
