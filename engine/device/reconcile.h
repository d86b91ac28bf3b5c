#pragma once

#include "device/device.h"

namespace vrs {

/// Holds the drivers' devices against the system's cards: corrects names and sizes, hides a card's second entry, and
/// finds the cards that no driver offers.
void reconcile(DeviceList& list);

/// A PCI device as Windows' Device Manager has it. Each list of ids is joined by spaces.
struct ListedDevice {
    std::string hardwareIds;
    std::string compatibleIds;
    std::string description;
    std::string service;
    std::uint32_t bus = 0;
    /// The device's number in the high half, and the function's in the low.
    std::uint32_t address = 0;
    std::uint32_t problemCode = 0;
};

/// DXGI's adapters, and the cards that it leaves out because they have no driver or have been stopped. An adapter that
/// is nowhere on the PCI bus is no card: Wine, for one, makes up a GeForce.
std::vector<SystemCard> windowsCards(std::vector<SystemCard> adapters, const std::vector<ListedDevice>& listed);

/// The cards of `list.missing` that a reader might take a test of `tested` to have covered.
std::vector<Values> cardsPassedOver(const DeviceList& list, const std::vector<DeviceInfo>& tested);

} // namespace vrs
