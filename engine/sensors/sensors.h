#pragma once

#include "device/reconcile.h"
#include "sensors/sensor_source.h"

#include <filesystem>
#include <memory>

namespace vrs {

/// Every source that knows this very card, by UUID, PCI address or LUID, as one. Only reads: it sets nothing.
std::unique_ptr<SensorSource> openSensors(const DeviceInfo& device);

// Each gives null if it does not know the card.
std::unique_ptr<SensorSource> openNvml(const DeviceInfo& device);
std::unique_ptr<SensorSource> openSysfs(const DeviceInfo& device, const std::filesystem::path& root);
std::unique_ptr<SensorSource> openWddm(const DeviceInfo& device);

/// Asks the operating system, and no OpenCL driver.
Computer readComputer(const Values& environment);
/// The variables that decide which cards the drivers show, as far as they are set, without the UUIDs of cards.
Values driverEnvironment();
/// Whether NVIDIA's driver has been updated since the computer started.
bool nvidiaDriverIsStale();

/// The parts of that which differ between the systems.
Computer readLinuxComputer(const std::filesystem::path& root);
std::vector<SystemCard> readWindowsCards();
std::vector<ListedDevice> readPciDevices();

} // namespace vrs
