#pragma once

#include "wording/driver_advice.h"

#include <QWidget>

class QHBoxLayout;

namespace vrs {

/// Where each maker's driver comes from, for a computer that has none.
class DriverView : public QWidget {
    Q_OBJECT

public:
    DriverView();
    void showSources(const std::vector<DriverSource>& sources);

private:
    QHBoxLayout* row_;
    QWidget* steps_;
};

} // namespace vrs
