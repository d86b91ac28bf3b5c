#include "device/choice.h"
#include "device/reconcile.h"
#include "helpers.h"

#include <iterator>

namespace vrs {
namespace {

DeviceInfo listed(unsigned platform, unsigned index, DeviceKind kind, std::uint64_t gibibytes, const char* pci = "") {
    return {.platformIndex = platform,
            .deviceIndex = index,
            .name = "Card",
            .kind = kind,
            .memoryBytes = gibibytes * GiB,
            .pciAddress = pci};
}

void markDuplicates(std::vector<DeviceInfo>& devices) {
    DeviceList list{devices};
    reconcile(list);
    devices = list.devices;
}

std::vector<DeviceInfo> workstation() {
    return {listed(0, 0, DeviceKind::Cpu, 128), listed(1, 0, DeviceKind::IntegratedGpu, 64, "0000:00:02.0"),
            listed(2, 0, DeviceKind::DiscreteGpu, 8, "0000:01:00.0"),
            listed(2, 1, DeviceKind::DiscreteGpu, 24, "0000:0a:00.0")};
}

} // namespace

TEST(Devices, TheDefaultIsTheBestDiscreteGpuAndNumbersCountInItsPlatform) {
    const auto all = workstation();
    EXPECT_EQ(chooseDevices({all}, {}), std::vector{all[3]});
    EXPECT_EQ(chooseDevices({all}, {.devices = {"0"}}), std::vector{all[2]});
    EXPECT_EQ(chooseDevices({all}, {.platform = 0}), std::vector{all[0]});
    EXPECT_EQ(chooseDevices({all}, {.devices = {"00000000:0A:00.0", "00:02.0", "0/0"}}),
              (std::vector{all[3], all[1], all[0]}));
    EXPECT_EQ(chooseDevices({all}, {.allGpus = true}), (std::vector{all[1], all[2], all[3]}));
}

TEST(Devices, NothingStandsInForADeviceThatIsNotThere) {
    const auto all = workstation();
    for (const DeviceChoice& choice : std::vector<DeviceChoice>{{.platform = 7},
                                                                {.devices = {"2"}},
                                                                {.devices = {"05:00.0"}},
                                                                {.devices = {"0", "01:00.0"}},
                                                                {.devices = {"x"}},
                                                                {.platform = 0, .allGpus = true}})
        EXPECT_THROW(chooseDevices({all}, choice), InputError);
}

TEST(Devices, TwoOfOnePlatformAreTwoUnlessTheirUuidsSayOtherwise) {
    std::vector all{listed(0, 0, DeviceKind::DiscreteGpu, 8, "0000:03:00.0"),
                    listed(0, 1, DeviceKind::DiscreteGpu, 8, "0000:03:00.0")};
    markDuplicates(all);
    EXPECT_EQ(chooseDevices({all}, {.allGpus = true}).size(), 2U);
    all[0].uuid = all[1].uuid = "1";
    markDuplicates(all);
    EXPECT_TRUE(all[1].duplicate);
}

TEST(Devices, OneCardIsListedOnceAndItsTwinIsKept) {
    std::vector all{listed(0, 0, DeviceKind::DiscreteGpu, 8, "0000:03:00.0"),
                    listed(1, 0, DeviceKind::DiscreteGpu, 8, "03:00.0"),
                    listed(1, 1, DeviceKind::DiscreteGpu, 8, "04:00.0"),
                    listed(1, 2, DeviceKind::DiscreteGpu, 8, "04:00.0"), listed(2, 0, DeviceKind::DiscreteGpu, 8)};
    all[0].platform = "rusticl";
    all[4].platform = "OpenCLOn12";
    markDuplicates(all);
    std::vector<bool> duplicates;
    std::ranges::transform(all, std::back_inserter(duplicates), &DeviceInfo::duplicate);
    // The two at 04:00.0 may be in different PCI domains.
    EXPECT_EQ(duplicates, (std::vector{true, false, false, false, true}));
}

} // namespace vrs
