#pragma once

#include "device_picker.h"
#include "memtests/plan.h"

#include <QSettings>

class QLabel;
class QPushButton;

namespace vrs {

/// The row at the top: which card, which test, how much memory, and Start.
class PlanFields : public QWidget {
    Q_OBJECT

public:
    explicit PlanFields(QSettings& settings);

    /// The plan that the fields describe, which are then remembered. Empty if one is wrong, which it says beside it.
    std::optional<Plan> readPlan();
    [[nodiscard]] std::string preset() const;
    void choosePreset(const char* id);
    /// Empty if the size is Automatic or Maximum.
    [[nodiscard]] QString typedSize() const;
    void setState(bool running, bool listing);

    DevicePicker* const picker;
    QPushButton* const refresh;
    QPushButton* const start;

signals:
    void presetChanged();
    void sizeChanged();

private:
    void showComplaint(const QString& text);

    QSettings& settings_;
    QComboBox* preset_;
    QLineEdit* duration_;
    QLabel* durationCaption_ = nullptr;
    QComboBox* size_;
    QLabel* complaint_;
};

} // namespace vrs
