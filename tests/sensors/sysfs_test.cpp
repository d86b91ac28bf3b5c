#include "helpers.h"
#include "sensors/sensors.h"

#include <utility>

// Windows allows no colon in a folder's name, and has no sysfs.
#ifndef _WIN32
namespace vrs {

TEST(Sysfs, EachCardGetsItsOwnReadings) {
    const Scratch root;
    for (const auto& [name, content] :
         std::map<std::string, std::string>{{"hwmon/hwmon4/temp1_label", "edge\n"},
                                            {"hwmon/hwmon4/temp1_input", "61000\n"},
                                            {"hwmon/hwmon4/temp2_label", "junction\n"},
                                            {"hwmon/hwmon4/temp2_input", "104000\n"},
                                            {"hwmon/hwmon4/temp3_label", "mem\n"},
                                            {"hwmon/hwmon4/temp3_input", "78000\n"},
                                            {"hwmon/hwmon4/freq1_input", "2400000000\n"},
                                            {"hwmon/hwmon4/freq2_input", "1218000000\n"},
                                            {"hwmon/hwmon4/power1_average", "212000000\n"},
                                            {"ras/umc_err_count", "ue: 1\nce: 12\nde: 2\n"},
                                            {"mem_info_vram_total", "17000000000\n"},
                                            {"mem_info_vram_used", "1000000000\n"},
                                            {"vbios_version", "113-D1\n"}})
        root.put("bus/pci/devices/0000:0c:00.0/" + name, content);
    root.put("bus/pci/devices/0000:03:00.0/hwmon/hwmon1/temp1_input", "40000\n");
    root.put("bus/pci/devices/0000:03:00.0/hwmon/hwmon1/power1_input", "garbage\n");

    const auto radeon = openSysfs({.pciAddress = "0c:00.0"}, root.folder);
    SensorReading reading;
    CardFacts facts;
    radeon->read(reading);
    radeon->readFacts(facts);
    EXPECT_EQ(std::exchange(reading.hotSpotCelsius, std::nullopt), 104);
    EXPECT_EQ(reading, (SensorReading{61, 78, 2400, 1218, 212, {}, {}, 12, 3}));
    EXPECT_EQ(facts, (CardFacts{.vbios = "113-D1", .eccEnabled = true}));
    EXPECT_EQ(radeon->freeBytes(), 16'000'000'000U);

    SensorReading other;
    openSysfs({.pciAddress = "0000:03:00.0"}, root.folder)->read(other);
    EXPECT_EQ(other, SensorReading{.coreCelsius = 40});

    root.put("bus/pci/devices/0001:0c:00.0/vendor", "0x1002\n");
    EXPECT_EQ(openSysfs({.pciAddress = "0c:00.0"}, root.folder), nullptr);
    EXPECT_EQ(openSysfs({}, root.folder), nullptr);
}

TEST(Sysfs, LimitsGoByTheLabelAndAGddr6ClockIsTheOneThatToolsShow) {
    const Scratch root;
    for (const auto& [name, content] : {std::pair("temp1_input", "0"),
                                        {"temp1_crit", "85000"},
                                        {"temp2_label", "vram"},
                                        {"temp2_crit", "100000"},
                                        {"freq2_input", "1258000000"}})
        root.put(std::string("bus/pci/devices/0000:03:00.0/hwmon/hwmon1/") + name, content);
    const auto card =
        openSysfs({.vendorId = amdVendorId, .pciAddress = "03:00.0", .answers = {{"name", "gfx1201"}}}, root.folder);
    SensorReading reading;
    CardFacts facts;
    card->read(reading);
    card->readFacts(facts);
    EXPECT_EQ(reading, SensorReading{.memoryMegahertz = 2516});
    EXPECT_EQ(facts, (CardFacts{.memoryLimitCelsius = 100, .coreLimitCelsius = 85}));
}

TEST(Sysfs, TheTopClockAndTheOverclockDoNotGoByAClockThatIsStuck) {
    const Scratch root;
    root.put("bus/pci/devices/0000:03:00.0/pp_dpm_mclk", "0: 300Mhz *\n1: 1000Mhz \n2: 2100Mhz \n");
    root.put("bus/pci/devices/0000:03:00.0/pp_mclk_od", "5\n");
    root.put("bus/pci/devices/0000:03:00.0/hwmon/hwmon1/freq2_input", "300000000");
    const auto card = openSysfs({.pciAddress = "03:00.0"}, root.folder);
    SensorReading reading;
    CardFacts facts;
    card->read(reading);
    card->readFacts(facts);
    EXPECT_EQ(facts.maxMemoryMegahertz, 2100);
    EXPECT_EQ(reading, (SensorReading{.memoryMegahertz = 300, .memoryOverclockMegahertz = 100}));
}

TEST(Sysfs, PowerComesFromEnergyAndThrottlingFromTheMetrics) {
    const Scratch root;
    std::string metrics(120, 0);
    metrics.replace(2, 2, "\1\3")[116] = 4;
    root.put("bus/pci/devices/0000:03:00.0/gpu_metrics", metrics);
    root.put("bus/pci/devices/0000:03:00.0/hwmon/hwmon1/energy1_input", "1000");
    const auto card = openSysfs({.pciAddress = "03:00.0"}, root.folder);
    SensorReading reading;
    card->read(reading);
    EXPECT_EQ(reading, (SensorReading{.powerThrottled = false, .heatThrottled = true}));
    root.put("bus/pci/devices/0000:03:00.0/hwmon/hwmon1/energy1_input", "2000");
    card->read(reading);
    EXPECT_GT(reading.watts, 0);
}

} // namespace vrs
#endif
