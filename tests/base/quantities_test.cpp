#include "base/text.h"
#include "helpers.h"

namespace vrs {

TEST(Quantities, SizesAreReadAsPeopleTypeThem) {
    for (const auto* text : {"8G", "8 GiB", "8gb", " 8 gib ", "8192", "8192M", "8,192", "8.192 MiB", "8 192", "8,0 Go",
                             "8 ГБ", "8192 МиБ"})
        EXPECT_EQ(parseSize(text).bytes, 8 * GiB) << text;
    for (const auto* text : {"1.5G", "1,5 GB", "1,500G", "1536"})
        EXPECT_EQ(parseSize(text).bytes, 1536 * MiB) << text;
    EXPECT_EQ(parseSize("80 %").percent, 80);
    EXPECT_EQ(parseSize("MAX").kind, SizeRequest::Kind::Max);
    for (const auto* text : {"3G", "100M", "12.5%", "max", "auto"})
        EXPECT_EQ(sizeArgument(parseSize(text)), text);
}

TEST(Quantities, WholeNumbersMayBeGrouped) {
    for (const auto* text : {"1000000", "1,000,000", "1.000.000", "1 000 000", "0xF4240"})
        EXPECT_EQ(parseWhole(text, "It"), 1000000U) << text;
}

TEST(Quantities, BadInputIsRefused) {
    for (const auto* text :
         {"", "0", "-1", "G", "8X", "101%", "0%", "1e3", "nan", "1K", "99999999999999999999G", "1.2.3G"})
        EXPECT_THROW(parseSize(text), InputError) << text;
    for (const auto* text : {"", "-1", "1.5", "12x", "18446744073709551616"})
        EXPECT_THROW(parseWhole(text, "It"), InputError) << text;
    EXPECT_THROW(parseSeconds("5 parsecs"), InputError);
    EXPECT_THROW(parseCelsius("185F"), InputError);
}

TEST(Quantities, TimesAndTemperaturesTakeUnits) {
    EXPECT_EQ(parseSeconds("1,5 MIN"), 90);
    EXPECT_EQ(parseSeconds("2h"), 7200);
    for (const auto* text :
         {"1h30m", "1 H 30 min", "01:30:00", "89m60s", "5400", "1 ч 30 мин", "90 минут", "1小时30分钟"})
        EXPECT_EQ(parseSeconds(text), 5400) << text;
    for (const auto* text : {"3,600", "3.600", "1,500 min", "10:00", "1h30", "30m1h"})
        EXPECT_THROW(parseSeconds(text), InputError) << text;
    EXPECT_EQ(parseCelsius("85 °C"), 85);
    EXPECT_EQ(formatCount(4294967296), "4,294,967,296");
    EXPECT_EQ(formatDuration(359.7), "6 min");
}

TEST(Text, ControlsAndBrokenBytesBecomeHarmless) {
    EXPECT_EQ(plainText(" a\x1b[31m\r\nb\xC2\x9B"
                        "c\xFF é "),
              "a [31m  b c\xEF\xBF\xBD é");
}

TEST(Text, NothingReversesItOrBreaksItsLine) {
    for (const int last : {0x8F, 0xA8, 0xAB, 0xAE})
        EXPECT_EQ(plainText(std::string("a\xE2\x80") + static_cast<char>(last) + "b"), "a b");
    EXPECT_EQ(plainText("שלום – 测试…"), "שלום – 测试…");
}

TEST(Plan, TheCommandLineNamesWhatDiffersFromThePreset) {
    auto plan = planFor("Quick");
    plan.size = parseSize("2 GiB");
    plan.tests = {"march"};
    plan.note = "a \"b\" $c";
    EXPECT_EQ(commandLine(plan, {{.platformIndex = 1}, {.platformIndex = 1, .deviceIndex = 2}}),
              "vramscope-cli -p 1 -g 0,2 --preset quick --tests march --size 2G --note \"a _b_ _c\"");
}

} // namespace vrs
