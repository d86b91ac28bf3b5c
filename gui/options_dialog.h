#pragma once

#include "memtests/plan.h"

#include <QSettings>
#include <QWidget>

class QCheckBox;
class QLineEdit;
class QSpinBox;

namespace vrs {

/// Choices that most people never need. All but the note are remembered as they are made.
class OptionsDialog : public QWidget {
    Q_OBJECT
public:
    explicit OptionsDialog(QSettings& settings);

    void applyTo(Plan& plan) const;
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
