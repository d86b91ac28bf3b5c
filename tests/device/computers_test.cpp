#include "device/answers.h"

#include "device/choice.h"
#include "device/reconcile.h"
#include "helpers.h"
#include "journal/journal.h"
#include "journal/json_codec.h"
#include "preparation/sizing.h"
#include "report/system_details.h"
#include "sensors/lone_sensor.h"
#include "sensors/sensors.h"
#include "watch/temperature.h"
#include "wording/facts.h"
#include "wording/notice_text.h"

#include <sstream>

namespace vrs {
namespace {

using journal::OrderedJson;

const fs::path computers = fs::path(SOURCE_FOLDER) / "tests/fixtures/computers";

DeviceList listFrom(const OrderedJson& details) {
    DeviceList list{.computer = journal::decoded<Computer>(details.at("computer"))};
    for (const auto& name : details.at("platforms"))
        list.platforms.emplace(list.platforms.size(), name);
    for (const auto& entry : details.at("devices")) {
        auto& device = list.devices.emplace_back(deviceFromAnswers(journal::decoded<Values>(entry.at("answers"))));
        device.platformIndex = entry.at("platform");
        device.deviceIndex = entry.at("device");
    }
    reconcile(list);
    return list;
}

DeviceList computerNamed(const std::string& name) {
    return listFrom(OrderedJson::parse(readSmallFile(computers / (name + ".json"))));
}

void expectSameListing(const OrderedJson& details) {
    std::istringstream journal(details.value("journal", ""));
    const auto runs = details.contains("journal") ? readJournal(journal, "report", false) : std::vector<RunRecord>();
    const auto again = OrderedJson::parse(bugReport(listFrom(details), runs));
    for (const auto* part : {"listed", "missing", "default", "answers"})
        EXPECT_EQ(again.value(part, OrderedJson()).dump(), details.value(part, OrderedJson()).dump());
}

} // namespace

TEST(Computers, EachIsListedAsItsFixtureSays) {
    int fixtures = 0;
    for (const auto& file : fs::directory_iterator(computers)) {
        SCOPED_TRACE(textOf(file.path().filename()));
        expectSameListing(OrderedJson::parse(readSmallFile(file.path())));
        ++fixtures;
    }
    EXPECT_GE(fixtures, 16);
}

TEST(Computers, TheDetailsAreAFixtureAndHoldNoIdentity) {
    auto list = listDevices(60);
    list.devices.at(0).answers.set("uuid", "0123-secret");
    expectSameListing(OrderedJson::parse(systemDetails(list)));
    EXPECT_FALSE(contains(systemDetails(list), "secret"));
}

TEST(Computers, AnEmulatorIsNoGpuAndAMissingCardIsRemarkedOn) {
    EXPECT_EQ(chooseDevices(computerNamed("intel-uhd-with-oneapi"), {.allGpus = true}).size(), 1U);
    const auto list = computerNamed("geforce-without-its-driver");
    EXPECT_EQ(cardsPassedOver(list, list.devices).size(), 1U);
    EXPECT_TRUE(cardsPassedOver(list, {DeviceInfo()}).empty());
}

TEST(Computers, NothingStandsInForACardUnlessItIsNamed) {
    auto list = computerNamed("geforce-without-its-driver");
    for (const auto& choice : {DeviceChoice(), {.devices = {"0"}}, {.allGpus = true}})
        EXPECT_THROW(chooseDevices(list, choice), StartFailure);
    EXPECT_EQ(chooseDevices(list, {.platform = 0}).size(), 1U);
    list.computer.cards = {{.vendorId = intelVendorId, .pciAddress = "0000:00:02.0"}};
    reconcile(list);
    EXPECT_EQ(chooseDevices(list, {}).at(0), list.devices.at(0));
    list.add({.platformIndex = 1, .problem = {Cause::DriverCrashed}});
    EXPECT_EQ(chooseDevices(list, {}).at(0), list.unreadable.at(0));
}

TEST(Computers, DeviceManagerShowsTheCardsThatDxgiLacks) {
    const auto adviceOn = [](const ListedDevice& device) {
        DeviceList list{.computer = {"windows", 0, {{.vendorId = intelVendorId, .pciAddress = "00:02.0"}}}};
        list.computer.cards = windowsCards(list.computer.cards, {device});
        reconcile(list);
        return list.missing.size() == 2 ? causeText({Cause::NoDevice, noDeviceFacts(list)}) : "";
    };
    const std::string ids = R"(PCI\VEN_10DE&DEV_2204&SUBSYS_147D10DE&REV_A1 PCI\VEN_10DE&DEV_2204&CC_0300)";
    const std::string display = R"(PCI\VEN_10DE PCI\CC_030000 PCI\CC_0300)";
    EXPECT_TRUE(contains(adviceOn({ids, display, "RTX 3090", "nvlddmkm", 1, 0, 43}), "RTX 3090"));
    EXPECT_TRUE(contains(adviceOn({ids, display, "RTX 3090", "nvlddmkm", 1, 0, 43}), "Code 43"));
    EXPECT_TRUE(contains(adviceOn({ids, display, "RTX 3090", "nvlddmkm", 1, 0, 22}), "Enable it"));
    EXPECT_TRUE(
        contains(adviceOn({ids, display, "Microsoft Basic Display Adapter", "BasicDisplay", 1}), "NVIDIA graphics"));
    EXPECT_TRUE(contains(adviceOn({ids, display, "3D Video Controller", "", 1, 0, 28}), "nvidia.com/drivers"));
    EXPECT_EQ(adviceOn({ids, R"(PCI\CC_0403)", "Audio", "HDAudBus", 1, 1}), "");
    EXPECT_EQ(adviceOn({R"(PCI\VEN_8086&DEV_A780)", display, "UHD 770", "igfx", 0, 2U << 16}), "");
}

TEST(Computers, AnAdapterThatIsNowhereOnThePciBusIsNoCard) {
    const SystemCard adapter{.name = "GTX 470", .vendorId = nvidiaVendorId, .deviceId = 0x06CD};
    EXPECT_TRUE(windowsCards({adapter}, {}).empty());
    const auto cards = windowsCards({adapter}, {{R"(PCI\VEN_10DE&DEV_06CD)", R"(PCI\CC_0300)", "", "nvlddmkm", 1}});
    ASSERT_EQ(cards.size(), 1U);
    EXPECT_EQ(cards[0].name + ' ' + cards[0].pciAddress, "GTX 470 01:00.0");
}

TEST(Computers, OnlyCardsCountAsExpectedGpus) {
    const auto laptop = computerNamed("laptop-rtx-and-radeon");
    EXPECT_EQ(chooseDevices(laptop, {.allGpus = true, .expectedGpus = 2}).back().problem.code, Cause::GpuMissing);
    EXPECT_THROW(chooseDevices(laptop, {.devices = {"0"}, .expectedGpus = 2}), InputError);
    const DeviceList twice{.devices = {{.platformIndex = 0}, {.platformIndex = 1}}};
    EXPECT_EQ(chooseDevices(twice, {.allGpus = true, .expectedGpus = 2}).back().problem.code, Cause::GpuMissing);
}

TEST(Computers, ACardThatOpenClLacksFailsATestOfAllUnlessItIsHiddenOnPurpose) {
    const auto chosenWith = [](const SystemCard& second, const Values& environment = {}) {
        DeviceList list{.devices = {{.name = "First", .vendorId = nvidiaVendorId, .pciAddress = "01:00.0"}},
                        .computer = {.cards = {{.vendorId = nvidiaVendorId, .pciAddress = "01:00.0"}, second},
                                     .environment = environment}};
        reconcile(list);
        return chooseDevices(list, {.allGpus = true});
    };
    SystemCard dead{.name = "Second", .vendorId = nvidiaVendorId, .pciAddress = "02:00.0"};
    const auto both = chosenWith(dead);
    ASSERT_EQ(both.size(), 2U);
    const auto assessment = assess(failedRun({.device = both[1]}, endingOfUnreadable(both[1])));
    EXPECT_EQ(std::pair(assessment.exitCode(false), assessment.nodeAction), std::pair(2, NodeAction::Drain));
    EXPECT_EQ(deviceLabel(both[1]), "Second, 02:00.0");
    for (const auto* one : {"0", "GPU-UUID", "0,5", "0,-1,1", "MIG-UUID,MIG-UUID"})
        EXPECT_EQ(chosenWith(dead, {{"CUDA_VISIBLE_DEVICES", one}}).size(), 1U) << one;
    for (const auto* two : {"0,1", "GPU-UUID,GPU-UUID", "0,1,2,3"})
        EXPECT_EQ(chosenWith(dead, {{"CUDA_VISIBLE_DEVICES", two}}).back().problem.code, Cause::GpuMissing) << two;
    const Values underSlurm{{"CUDA_VISIBLE_DEVICES", "0,1"}, {"ROCR_VISIBLE_DEVICES", "0,1"}};
    EXPECT_EQ(chosenWith(dead, underSlurm).size(), 2U);
    EXPECT_EQ(chosenWith({.vendorId = amdVendorId, .pciAddress = "02:00.0"}, underSlurm).size(), 1U);
    Values jobInContainer{{"CUDA_VISIBLE_DEVICES", "0"}};
    jobInContainer["NVIDIA_VISIBLE_DEVICES"] = "0,1";
    EXPECT_EQ(chosenWith(dead, jobInContainer).size(), 1U);
    EXPECT_EQ(chosenWith({.vendorId = intelVendorId, .pciAddress = "00:02.0"}).size(), 1U);
    dead.kernelDriver = "vfio-pci";
    EXPECT_EQ(chosenWith(dead).size(), 1U);
    EXPECT_EQ(chosenWith(dead, {{"CUDA_VISIBLE_DEVICES", "0,1"}}).size(), 1U);
}

TEST(Computers, BeforeStartABrowserIsNamedWhereItWouldCostTheFullPass) {
    const auto forecastWith = [](std::uint64_t held) {
        const DeviceInfo card{.memoryBytes = 8 * GiB};
        return forecastFact({.start = {.device = card}, .coverage = forecastCoverage(card, {8 * GiB - held})});
    };
    EXPECT_EQ(forecastWith(GiB).label, "6.50 of 8 GiB can be tested now");
    EXPECT_EQ(forecastWith(GiB).tone, Tone::Neutral);
    EXPECT_TRUE(contains(forecastWith(2900 * MiB).value, "close games, browsers"));
}

TEST(Computers, ARadeonsKindGoesByItsChip) {
    const auto kindOf = [](const char* chip) {
        return deviceFromAnswers(
                   {{"vendor_id", amdVendorId}, {"type", "gpu"}, {"name", chip}, {"board_name", "AMD Radeon Graphics"}})
            .kind;
    };
    for (const auto* chip :
         {"gfx1201", "gfx1012", "Oland", "Hainan", "Iceland", "AMD Radeon Graphics (radeonsi, oland, ACO)"})
        EXPECT_EQ(kindOf(chip), DeviceKind::DiscreteGpu) << chip;
    for (const auto* chip : {"gfx1103", "gfx1013", "gfx1013:xnack-"})
        EXPECT_EQ(kindOf(chip), DeviceKind::IntegratedGpu) << chip;
}

TEST(Computers, WindowsOneTemperatureIsJudgedByTheDriversOwnLimit) {
    const auto stopsAt = [](LoneSensor sensor, double celsius) {
        CardFacts card;
        SensorReading reading;
        sensor.addLimit(card);
        sensor.addReading(celsius, reading);
        return overheating(reading, 95, card).has_value();
    };
    EXPECT_FALSE(stopsAt({110, 115, amdVendorId}, 104));
    EXPECT_TRUE(stopsAt({90, 105, intelVendorId}, 91));
    EXPECT_FALSE(stopsAt({0, 0, amdVendorId}, 91));
    EXPECT_TRUE(stopsAt({0, 0, amdVendorId}, 96));
}

TEST(Computers, AnArcWithoutResizableBarCannotPassWhetherOrNotTheSystemKnowsItsSize) {
    const auto known = computerNamed("arc-a770-small-bar").devices.at(0);
    for (const auto& arc : {known, deviceFromAnswers(known.answers)}) {
        const auto target = sizeTarget({}, arc, {});
        EXPECT_GT(target.sufficientBytes, target.wantedBytes);
        EXPECT_EQ(coverageNotices({}, arc, {}, target.wantedBytes).back().code, Notice::SmallBar);
    }
}

TEST(Computers, AnIdleWindowsDesktopKeepsItsRoomAndCausesNoWarning) {
    const auto card = computerNamed("gtx-1070-ti-desktop").devices.at(0);
    EXPECT_EQ(automaticBytes(card, {.deviceFreeBytes = 6742 * MiB, .allowedBytes = 7291 * MiB}), 6224 * MiB);
    EXPECT_EQ(automaticBytes(card, {.allowedBytes = 7291 * MiB}), 6768 * MiB);
    EXPECT_TRUE(coverageNotices({}, {.memoryBytes = 4 * GiB}, {3056 * MiB}, 2800 * MiB).empty());
}

TEST(Computers, DriversAreSteeredOnlyWhereTheUserHasNotChosen) {
    using Settings = std::map<std::string, std::string>;
    EXPECT_EQ(driverSettings({}), (Settings{{"RUSTICL_ENABLE", "radeonsi,iris"}}));
    EXPECT_EQ(driverSettings({{"RUSTICL_ENABLE", ""}, {"GPU_DEVICE_ORDINAL", "1"}}), Settings());
    EXPECT_EQ(
        driverSettings({{"RUSTICL_ENABLE", "zink"}, {"ROCR_VISIBLE_DEVICES", "1,2"}, {"GPU_DEVICE_ORDINAL", "1,2"}}),
        (Settings{{"GPU_DEVICE_ORDINAL", ""}}));
}

#ifndef _WIN32
TEST(Computers, WslAndAContainerWithoutTheIcdFileGetTheirOwnAdvice) {
    const Scratch root;
    const auto advice = [&] {
        return causeText({Cause::NoDevice, noDeviceFacts({.computer = readLinuxComputer(root.folder)})});
    };
    root.put("usr/lib64/libnvidia-opencl.so.1", "");
    EXPECT_TRUE(contains(advice(), "nvidia.icd"));
    root.put("etc/OpenCL/vendors/nvidia.icd", "libnvidia-opencl.so.1\n");
    EXPECT_FALSE(contains(advice(), "nvidia.icd"));
    root.put("proc/sys/kernel/osrelease", "6.6.87.2-microsoft-standard-WSL2\n");
    EXPECT_TRUE(contains(advice(), "VRAMscope for Windows"));
}

TEST(Computers, AnInstalledDriverThatOffersNoCardIsNotToBeInstalledAgain) {
    const auto adviceWith = [](const char* vendor, const char* driver, const std::vector<std::string>& files) {
        const Scratch root;
        const std::string card = "sys/bus/pci/devices/0000:03:00.0/";
        root.put(card + "class", "0x030000");
        root.put(card + "vendor", vendor);
        root.put("etc/OpenCL/vendors/all.icd", "libnvidia-opencl.so.1 libamdocl64.so");
        for (const auto& file : files)
            root.put(file, "");
        if (*driver != 0)
            fs::create_symlink(driver, root.folder / card / "driver");
        DeviceList list{.computer = readLinuxComputer(root.folder)};
        reconcile(list);
        return causeText({Cause::NoDevice, noDeviceFacts(list)});
    };
    EXPECT_TRUE(contains(adviceWith("0x10de", "nvidia", {"usr/lib64/libnvidia-opencl.so.1"}), "Restart the computer"));
    EXPECT_TRUE(contains(adviceWith("0x10de", "nvidia", {}), "Install"));
    EXPECT_TRUE(contains(adviceWith("0x1002", "", {"sys/module/amdgpu/version"}), "may be faulty"));
    // Not even root can open a folder for writing.
    EXPECT_TRUE(contains(adviceWith("0x1002", "amdgpu", {"dev/kfd/closed"}), "group render"));
    EXPECT_TRUE(contains(adviceWith("0x1002", "amdgpu", {"dev/kfd"}), "Install"));
}

TEST(Computers, OnlyACardThatShouldBeInOpenClIsLeftOut) {
    const auto leftOut = [](const char* vendor, const std::map<std::string, std::string>& files,
                            const Values& environment = {}) {
        const Scratch root;
        const std::string card = "sys/bus/pci/devices/0000:03:00.0/";
        for (const auto& [name, content] : {std::pair("class", "0x030000"), {"vendor", vendor}, {"device", "0x163f"}})
            root.put(card + name, content);
        for (const auto& [file, content] : files)
            root.put(file, content);
        fs::create_symlink(contains(vendor, "10de") ? "nvidia" : "amdgpu", root.folder / card / "driver");
        DeviceList list{.computer = readLinuxComputer(root.folder)};
        list.computer.environment = environment;
        list.platforms[0] = "rusticl";
        reconcile(list);
        return cardsLeftOut(list).size();
    };
    EXPECT_EQ(leftOut("0x1002", {{"usr/share/hwdata/pci.ids", "\n1002  AMD\n\t163f  VanGogh [AMD Custom GPU 0405]\n"}}),
              0U);
    EXPECT_EQ(leftOut("0x1002", {}, {{"RUSTICL_ENABLE", "radeonsi"}}), 1U);
    EXPECT_EQ(leftOut("0x1002", {}, {{"RUSTICL_ENABLE", "all"}}), 1U);
    EXPECT_EQ(leftOut("0x1002", {}, {{"RUSTICL_ENABLE", "iris"}}), 0U);
    std::map<std::string, std::string> container{
        {"dev/nvidiactl", ""}, {"proc/driver/nvidia/gpus/0000:03:00.0/information", "Device Minor: \t 2\n"}};
    EXPECT_EQ(leftOut("0x10de", container), 0U);
    container["dev/nvidia2"] = "";
    EXPECT_EQ(leftOut("0x10de", container), 1U);
}

TEST(Computers, LinuxNamesItsCards) {
    const Scratch root;
    root.put("etc/os-release", "NAME=Mint\nID=linuxmint\nID_LIKE=\"ubuntu debian\"\n");
    root.put("usr/share/misc/pci.ids",
             "\n1002  AMD\n\t73df  Navi 22 [Radeon RX 6700 XT]\n10de  NVIDIA\n\t2204  GA102\n");
    for (const auto& [address, type, id] : {std::tuple("0000:03:00.0", "0x030000", "0x73df"),
                                            {"0000:03:00.1", "0x040300", "0xab28"},
                                            {"0000:04:00.0", "0x038000", "0x2204"}})
        for (const auto& [name, content] :
             {std::pair("class", type), {"vendor", "0x1002"}, {"device", id}, {"mem_info_vram_total", "1024"}})
            root.put(fmt::format("sys/bus/pci/devices/{}/{}", address, name), content);
    EXPECT_EQ(readLinuxComputer(root.folder),
              (Computer{"debian",
                        0,
                        {{"Radeon RX 6700 XT", amdVendorId, 0x73df, "0000:03:00.0", 0, 1024},
                         {"", amdVendorId, 0x2204, "0000:04:00.0", 0, 1024}}}));
}
#endif

} // namespace vrs
