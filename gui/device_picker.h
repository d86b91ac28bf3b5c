#pragma once

#include "device/device.h"
#include "record/record.h"

#include <QComboBox>

namespace vrs {

bool isSameDevice(const DeviceInfo& a, const DeviceInfo& b);

/// The devices under their platforms' names, and perhaps a last entry for choosing several.
class DevicePicker : public QComboBox {
    Q_OBJECT
public:
    explicit DevicePicker(bool allowsSeveral);

    /// Keeps the choice if it is still there; otherwise takes the best device.
    void setDevices(const DeviceList& list);
    [[nodiscard]] const std::vector<DeviceInfo>& chosen() const { return chosen_; }
    /// Chooses today's devices that match these. False, with nothing changed, if one is missing.
    bool choose(const std::vector<DeviceInfo>& wanted);
    /// Chooses a card of this model, if there is one and none is chosen yet.
    void chooseModel(const std::string& name);
    /// The same, as if the user had done it.
    void pick(const std::vector<DeviceInfo>& devices);
    /// Names the device of the result on show, if that is not chosen: "this card" must not seem to mean another.
    void showResultOf(const RunRecord* record);

signals:
    void choiceChanged();
    void pickedByUser();

private:
    void askForSeveral();

    std::vector<DeviceInfo> devices_;
    std::vector<DeviceInfo> chosen_;
    bool allowsSeveral_;
    int chosenRow_ = -1;
};

} // namespace vrs
