#pragma once

#include "record/record.h"

#include <QImage>

namespace vrs {

/// The run `shown` as a picture for an advert or a chat. It is light whatever the window's colours.
QImage sharePicture(const std::vector<RunRecord>& records, std::size_t shown);

} // namespace vrs
