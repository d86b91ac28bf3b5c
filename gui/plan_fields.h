#pragma once

#include "memtests/plan.h"

#include <QSettings>
#include <QWidget>

class QComboBox;
class QLineEdit;

namespace vrs {

/// Which test, for how long, and how much memory.
class PlanFields : public QWidget {
    Q_OBJECT

public:
    explicit PlanFields(QSettings& settings);

    /// The plan that the fields describe, which are then remembered. Throws InputError, with the wrong field in focus.
    Plan readPlan();
    [[nodiscard]] std::string preset() const;
    void choosePreset(const std::string& id);
    /// Empty if the size is all of the memory.
    [[nodiscard]] QString typedSize() const;
    /// Whether the choice is one of the three usual tests, on all of the memory.
    [[nodiscard]] bool isUsual() const;
    void showSize(bool shown);

signals:
    void presetChanged();
    void sizeChanged();
    void returnPressed();

private:
    QSettings& settings_;
    QComboBox* preset_;
    QLineEdit* duration_;
    QComboBox* size_;
};

} // namespace vrs
