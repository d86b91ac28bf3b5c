#pragma once

#include "device/device.h"

namespace vrs {

/// Holds the drivers' devices against the system's cards: corrects names and sizes, hides a card's second entry, and
/// finds the cards that no driver offers.
void reconcile(DeviceList& list);

/// The cards of `list.missing` that a reader might take a test of `tested` to have covered.
std::vector<Values> cardsPassedOver(const DeviceList& list, const std::vector<DeviceInfo>& tested);

} // namespace vrs
