#pragma once

#include <QString>

class QWidget;

namespace vrs {

/// Opens docs/guide.md, which is built into the program.
void showGuide(QWidget* parent);

} // namespace vrs
