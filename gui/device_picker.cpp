#include "device_picker.h"

#include "base/text.h"
#include "device/choice.h"
#include "theme.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QListWidget>
#include <QStandardItemModel>
#include <QVBoxLayout>
#include <functional>
#include <utility>

namespace vrs {
namespace {

constexpr int severalDevices = -1;

QString entryText(const DeviceInfo& device) {
    const auto label = qs(deviceLabel(device));
    return device.kind == DeviceKind::DiscreteGpu ? label : QString("%1 (%2)").arg(label, qs(kindName(device.kind)));
}

} // namespace

// Numbers change when a driver is added, so they count only where there is no PCI address.
bool isSameDevice(const DeviceInfo& a, const DeviceInfo& b) {
    return isSameCard(a, b).value_or(true) && a.pciAddress == b.pciAddress &&
           (!a.pciAddress.empty() || (a.platform == b.platform && a.deviceIndex == b.deviceIndex));
}

DevicePicker::DevicePicker(bool allowsSeveral) : allowsSeveral_(allowsSeveral) {
    setAccessibleName(tr("Device to test"));
    setPlaceholderText(tr("Looking for devices…"));
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    setMinimumContentsLength(24);
    connect(this, &QComboBox::activated, this, [this](int row) {
        if (itemData(row).toInt() == severalDevices)
            askForSeveral();
        else
            pick({devices_.at(itemData(row).toUInt())});
    });
}

void DevicePicker::setDevices(const DeviceList& list) {
    devices_ = list.devices;
    std::erase_if(devices_, [](const DeviceInfo& device) { return device.duplicate; });
    clear();
    setPlaceholderText(devices_.empty() ? tr("No device found") : tr("Your card is not in the list"));
    for (std::size_t i = 0; i < devices_.size(); ++i) {
        if (i == 0 || devices_[i].platformIndex != devices_[i - 1].platformIndex) {
            addItem(tr("Platform: %1").arg(qs(devices_[i].platform)));
            qobject_cast<QStandardItemModel*>(model())->item(count() - 1)->setEnabled(false);
        }
        addItem(entryText(devices_[i]), static_cast<int>(i));
    }
    if (devices_.size() > 1 && allowsSeveral_)
        addItem(tr("Several devices at once…"), severalDevices);
    const bool hadCard = !std::ranges::all_of(chosen_, &DeviceInfo::sharesHostMemory);
    const auto* usual = defaultDevice(list);
    if (!choose(std::exchange(chosen_, {})) && usual != nullptr && !(hadCard && usual->sharesHostMemory()))
        choose({*usual});
}

bool DevicePicker::choose(const std::vector<DeviceInfo>& wanted) {
    std::vector<DeviceInfo> found;
    int last = 0;
    for (const auto& device : wanted) {
        const auto match = std::ranges::find_if(devices_, [&](const DeviceInfo& d) { return isSameDevice(d, device); });
        if (match == devices_.end())
            return false;
        found.push_back(*match);
        last = static_cast<int>(match - devices_.begin());
    }
    if (found.empty())
        return false;
    chosen_ = std::move(found);
    const bool several = chosen_.size() > 1;
    setItemText(findData(severalDevices),
                several ? qs(sayFor(chosen_.size(), "{} device at once…", "{} devices at once…", chosen_.size()))
                        : tr("Several devices at once…"));
    setCurrentIndex(chosenRow_ = findData(several ? severalDevices : last));
    emit choiceChanged();
    return true;
}

void DevicePicker::chooseModel(const std::string& name) {
    const auto match = std::ranges::find(devices_, name, &DeviceInfo::name);
    if (match != devices_.end() && std::ranges::count(chosen_, name, &DeviceInfo::name) == 0)
        choose({*match});
}

void DevicePicker::pick(const std::vector<DeviceInfo>& devices) {
    if (choose(devices))
        emit pickedByUser();
}

void DevicePicker::showResultOf(const RunRecord* record) {
    if (chosen_.empty())
        return;
    const bool isOther =
        record != nullptr &&
        (record->isForeign() || std::ranges::none_of(chosen_, std::bind_front(isSameDevice, record->start.device)));
    if (isOther)
        setPlaceholderText((record->isForeign() ? tr("Someone else's card: %1") : tr("Saved result: %1"))
                               .arg(qs(deviceLabel(record->start.device))));
    setCurrentIndex(isOther ? -1 : chosenRow_);
}

void DevicePicker::askForSeveral() {
    auto* dialog = new QDialog(this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(tr("Test several devices at once"));
    auto* list = new QListWidget;
    list->setAccessibleName(tr("Devices"));
    list->setMinimumWidth(560);
    for (const auto& device : devices_) {
        const bool ticked =
            std::ranges::count(chosen_, device) > 0 || (chosen_.size() == 1 && !device.sharesHostMemory());
        (new QListWidgetItem(entryText(device), list))->setCheckState(ticked ? Qt::Checked : Qt::Unchecked);
    }
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    auto* layout = new QVBoxLayout(dialog);
    layout->addWidget(list);
    layout->addWidget(buttons);
    connect(dialog, &QDialog::finished, this, [this, list, offered = devices_](int result) {
        std::vector<DeviceInfo> ticked;
        for (int row = 0; result == QDialog::Accepted && row < list->count(); ++row)
            if (list->item(row)->checkState() == Qt::Checked)
                ticked.push_back(offered[row]);
        if (ticked.empty())
            choose(std::vector(chosen_));
        else
            pick(ticked);
    });
    dialog->open();
}

} // namespace vrs
