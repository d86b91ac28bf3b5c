#pragma once

#include "controller.h"
#include "options_dialog.h"

#include <QSettings>

namespace vrs {

/// What the window lends to each of its pages.
struct Services {
    QSettings& settings;
    Controller& controller;
    OptionsDialog& options;
};

} // namespace vrs
