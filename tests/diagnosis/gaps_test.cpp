#include "base/text.h"
#include "helpers.h"
#include "report/reports.h"
#include "synthetic_run.h"
#include "wording/verdict_text.h"

#include <nlohmann/json.hpp>

namespace vrs {
namespace {

RunRecord wholePass() {
    RunRecord record;
    SyntheticRun().play([&](const Event& event) { record.apply(event); });
    record.coverage.fairBytes = 14 * GiB;
    record.card.maxMemoryMegahertz = 2500;
    return record;
}

void expectPartial(const RunRecord& record, const std::string& codes, const char* advice) {
    const auto json = nlohmann::json::parse(jsonReport({record}))["runs"][0];
    EXPECT_EQ(joined(json["partial"].get<std::vector<std::string>>(), " "), codes);
    EXPECT_EQ(json["exit_code"], 0);
    EXPECT_EQ(json["advice"], advice);
    EXPECT_EQ(json["parts"]["memory"] == "sound", codes.empty());
    EXPECT_EQ(assess(record).tone, codes.empty() ? Tone::Good : Tone::Partial);
    for (const auto& output : {summaryText(record), htmlReport({record}), verdictLine(record)})
        EXPECT_EQ(contains(output, "Partial pass"), !codes.empty()) << output;
}

} // namespace

TEST(Gaps, MostOfTheMemoryAtItsClockIsAFullPassThatNamesItsLimits) {
    auto record = wholePass();
    record.start.plan.size = parseSize("13G");
    record.coverage.bytesTested = 13 * GiB;
    expectPartial(record, "", "none");
    EXPECT_TRUE(contains(summaryText(record), "display outputs"));
}

TEST(Gaps, ASmallSizeIsPartialWhoeverMadeItSmall) {
    auto record = wholePass();
    record.coverage.bytesTested = 9 * GiB;
    expectPartial(record, "low_coverage", "test_more");
    record.start.plan.size = parseSize("9G");
    expectPartial(record, "small_size", "test_more");
    record.coverage.bytesTested = 128 * MiB;
    expectPartial(record, "small_size fits_cache", "test_more");
    record.cache = {16 * MiB, 2e12};
    expectPartial(record, "small_size", "test_more");
}

TEST(Gaps, ARunWithoutAMemoryTestIsPartial) {
    auto record = wholePass();
    std::erase_if(record.rows, [](const TestRow& row) { return row.test != "arithmetic"; });
    expectPartial(record, "no_memory_test", "test_more");
    record.rows.front().test = "row-hammer";
    expectPartial(record, "no_memory_test", "test_more");
}

TEST(Gaps, ARunOfTuneIsPartial) {
    auto record = wholePass();
    record.start.plan.preset = "tune";
    expectPartial(record, "tuning", "test_more");
}

TEST(Gaps, MemoryAtHalfItsClockIsPartial) {
    auto record = wholePass();
    record.card.maxMemoryMegahertz = 4800;
    expectPartial(record, "low_clock", "fix_computer");
    EXPECT_TRUE(contains(summaryText(record), "Plug the computer in"));
}

} // namespace vrs
