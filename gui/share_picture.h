#pragma once

#include "record/record.h"

#include <QImage>

namespace vrs {

/// The result as a picture for an advert or a chat. It is light whatever the window's colours.
QImage sharePicture(const RunRecord& record);

} // namespace vrs
