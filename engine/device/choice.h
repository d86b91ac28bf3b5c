// Which devices a run tests, and which cards it must account for.
#pragma once

#include "device/device.h"

namespace vrs {

/// What the user asked for; empty means the default device.
struct DeviceChoice {
    std::optional<std::uint64_t> platform;
    /// Indexes within the platform, "platform/index" pairs, or PCI addresses.
    std::vector<std::string> devices;
    bool allGpus = false;
    /// The plain argument that came right after the devices, which may have been meant as one more.
    std::string wordAfterDevices;
    /// Each GPU short of this many is chosen as a device that cannot be read.
    std::uint64_t expectedGpus = 0;
    /// A CPU will not do, unless it was named.
    bool needsGpu = false;
};

/// Those of `list.missing` that a test of all cards should have had.
std::vector<Values> cardsLeftOut(const DeviceList& list);
/// The values of Cause::NoDevice.
Values noDeviceFacts(const DeviceList& list);

/// The device to test if the user names none. It is null if there is none, or if a CPU or an integrated GPU would stand
/// in for a card that cannot be tested.
const DeviceInfo* defaultDevice(const DeviceList& list);
/// Needs at least one device.
const DeviceInfo& bestDevice(const std::vector<DeviceInfo>& devices);
/// Throws InputError unless everything asked for exists, or StartFailure if nothing does. What cannot be read is chosen
/// too, if it may have been meant.
std::vector<DeviceInfo> chooseDevices(const DeviceList& list, DeviceChoice choice);
/// Even where nothing is known of it, a driver that cannot be read may be the card's.
bool mayBeCard(const DeviceInfo& unreadable);

} // namespace vrs
