#pragma once

#include "report/reports.h"

#include <QCoreApplication>
#include <QSettings>

class QWidget;

namespace vrs {

class ReportSaving {
    Q_DECLARE_TR_FUNCTIONS(vrs::ReportSaving)
public:
    /// Asks where to save these records and as what, without blocking. `tell` gets the outcome unless the user cancels.
    /// The records are read when the user confirms, so they must live as long as `parent`.
    static void ask(QWidget* parent, QSettings& settings, const Records& records,
                    std::function<void(bool saved, const QString& text)> tell);
};

} // namespace vrs
