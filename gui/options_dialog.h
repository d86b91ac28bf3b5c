#pragma once

#include "memtests/plan.h"

#include <QDialog>
#include <QSettings>
#include <QWidget>

class QCheckBox;
class QLineEdit;
class QSpinBox;

namespace vrs {

/// Choices that most people never need. All but the note are remembered as they are made.
class OptionsDialog : public QDialog {
    Q_OBJECT
public:
    OptionsDialog(QSettings& settings, QWidget* parent);

    void applyTo(Plan& plan) const;
    /// A note is about one job, and would be wrong on the next customer's report.
    void forgetNote();
    /// A run keeps the limits that it began with, so they must not seem to change.
    void setRunning(bool running);
    [[nodiscard]] bool alertsAtFirstError() const;

signals:
    void commandLineRequested();

private:
    QCheckBox* stopOnError_;
    QCheckBox* alert_;
    QSpinBox* temperature_;
    QLineEdit* note_;
};

} // namespace vrs
