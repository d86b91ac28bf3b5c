#include "base/text.h"
#include "journal/history.h"
#include "journal/journal_codec.h"
#include "journal/run_log.h"
#include "made_up_card.h"
#include "report/reports.h"
#include "system/host.h"
#include "wording/cards.h"
#include "wording/charts.h"
#include "wording/facts.h"
#include "wording/glance.h"
#include "wording/verdict_text.h"

#include <nlohmann/json.hpp>

#include <iterator>
#include <regex>

#include <sstream>

namespace vrs {

TEST(Documents, MarkupAndFormulasStayText) {
    const std::string name = R"(=1+1 <script>"x"&, {{y}})";
    auto record = recordOf(SyntheticRun{.seconds = 1, .spikeAt = 0, .name = name});
    record.start.plan.note = record.card.serial = record.samples.at(0).test = name;
    record.end.cause = Cause::quoting(name);
    record.notices.push_back({Notice::Journal, {{"error", name}}});
    const auto html = htmlReport({record, record}) + fleetHtml({{name, record}});
    EXPECT_FALSE(contains(html, "<script"));
    EXPECT_TRUE(contains(html, "&lt;script&gt;&quot;x&quot;&amp;, {{y}}"));
    for (const auto& csv :
         {resultsCsv({record}), errorsCsv({record}), sensorsCsv({record}), fleetCsv({{name, record}})})
        EXPECT_TRUE(contains(csv, R"(,"'=1+1 <script>""x""&, {{y}}",)"));
    EXPECT_EQ(nlohmann::json::parse(jsonReport({record}))["runs"][0]["device"]["name"], name);
}

TEST(Documents, TheCsvHasOneRowForEachIterationAndTest) {
    const auto record = recordOf(SyntheticRun{.seconds = 30});
    const auto csv = resultsCsv({record});
    EXPECT_EQ(std::ranges::count(csv, '\r'),
              static_cast<std::ptrdiff_t>(1 + record.iterationsDone * record.start.plan.tests.size()));
    EXPECT_TRUE(contains(
        csv,
        "\r\n2,march,0,0,175000000000,350000000000,0.700000,0.000000,500.000000,2,0,Test card,,pass,false,0,0/0\r\n"));
}

TEST(Documents, ASimulatedRunIsMarkedInEach) {
    auto record = recordOf(SyntheticRun{.seconds = 1, .spikeAt = 0});
    EXPECT_FALSE(contains(htmlReport({record}), "SIMULATED"));
    record.start.plan.simulate = "stuck-bit";
    for (const auto& text :
         {htmlReport({record}), summaryText(record), finalLine(Records{record}), tableText(fleetTable({{"", record}}))})
        EXPECT_TRUE(contains(text, "SIMULATED"));
    EXPECT_TRUE(contains(jsonReport({record}), R"("simulated": true)"));
    EXPECT_TRUE(contains(errorsCsv({record}), ",true,0/0\r\n"));
}

TEST(Documents, OnlyAPassReadsAsZeroErrors) {
    const auto pass = recordOf(SyntheticRun{.seconds = 1});
    EXPECT_EQ(finalLine(Records{pass}), "Final error count: 0 errors\n");
    for (const auto ending : {Ending::Stopped, Ending::Hung, Ending::CouldNotStart})
        EXPECT_TRUE(finalLine(Records{pass, failedRun({}, {ending})}).starts_with("Final error count: unknown"));
}

// A real card's Standard run, with its serial number, UUID and computer name blanked.
TEST(Documents, AHealthyCardAtItsPowerLimitLooksSteadyAndRaisesNoAlarm) {
    const auto record = readJournal(fs::path(SOURCE_FOLDER) / "tests/fixtures/healthy-h200.jsonl").at(0);
    ASSERT_EQ(record.extremes().sensors.powerThrottled, true);
    EXPECT_EQ(assess(record).tone, Tone::Good);
    EXPECT_EQ(presetText(record), "Standard");
    auto today = record.start;
    today.version = productVersion();
    EXPECT_TRUE(presetText({today}).starts_with("Custom")) << "It lacks two of today's tests.";
    const auto chart = bandwidthOverTime(record);
    EXPECT_TRUE(chart.shaded.empty());
    const auto [lowest, highest] = std::ranges::minmax(chart.series.at(0).y);
    EXPECT_GT(lowest, 0.85 * highest);
    EXPECT_LT(highest * 1e9, record.card.peakBytesPerSecond);
    EXPECT_TRUE(contains(summaryText(record), "4250 GB/s, normal"));
    EXPECT_TRUE(contains(summaryText(record), "of the memory: 69 °C"));
}

TEST(Documents, TheLivePlotHasAPointEveryTwoSecondsThroughALongSlowTest) {
    RunRecord record{.start = {.plan = planFor("standard")}};
    double now = 0;
    for (const auto& [test, seconds, bytes] :
         {std::tuple("hashed", 3, 500e9), {"word-neighbours", 7, 90e9}, {"march", 3, 500e9}}) {
        record.apply({now, TestStarted{test, 1}});
        for (const double end = now + seconds; now < end; ++now)
            record.apply({now + 0.5, WorkDone{{0, static_cast<std::uint64_t>(bytes), 1}}});
    }
    const auto chart = liveBandwidth(record);
    EXPECT_EQ(chart.series.at(0).y, std::vector<double>(6, 500));
    EXPECT_EQ(chart.slowTests.x, (std::vector{4.5, 6.5, 8.5}));
    EXPECT_EQ(chart.slowTests.y, std::vector<double>(3, 90));
}

TEST(Wording, TheTestedSizeGivesASharedUnitOnce) {
    RunRecord record;
    record.start.device.memoryBytes = 16 * GiB;
    record.coverage.bytesTested = 15 * GiB + 100 * MiB;
    EXPECT_EQ(keyFigures(record).at(0).value, "15.1 of 16 GiB");
    record.coverage.bytesTested = 512 * MiB;
    EXPECT_EQ(keyFigures(record).at(0).value, "512 MiB of 16 GiB");
}

// Every value that the engine sends with a notice or a cause, found by its name in the engine's own source.
static std::map<std::string, std::set<std::string>> namesSentByCode() {
    const std::regex sending(R"((Notice|Cause)::(\w+),\s*(\{\{[^;]*?\}\}))");
    const std::regex name(R"x(\{"(\w+)",)x");
    std::map<std::string, std::set<std::string>> names;
    for (const auto& file : fs::recursive_directory_iterator(fs::path(SOURCE_FOLDER) / "engine")) {
        const auto source = file.path().extension() == ".cpp" ? readSmallFile(file.path()) : "";
        for (std::sregex_iterator sent(source.begin(), source.end(), sending), end; sent != end; ++sent)
            for (std::sregex_iterator found((*sent)[3].first, (*sent)[3].second, name); found != end; ++found)
                names[folded((*sent)[1].str() + (*sent)[2].str())].insert((*found)[1]);
    }
    return names;
}

TEST(Wording, EachSentenceUsesTheValuesThatTheEngineSendsWithIt) {
    const auto names = namesSentByCode();
    std::size_t checked = 0;
    const auto expectUsed = [&](const std::string& id, const std::function<std::string(const Values&)>& textWith) {
        const auto sent = names.find(std::regex_replace(id, std::regex("_"), ""));
        for (const auto& name : sent != names.end() ? sent->second : std::set<std::string>()) {
            const auto changesText = [&](const Value& value) {
                Values values;
                values[name] = value;
                return textWith(values) != textWith({});
            };
            EXPECT_TRUE(changesText(1e12) || changesText("x")) << id << " does not use " << name;
            ++checked;
        }
    };
    for (std::size_t code = 0; code < noticeIds.size(); ++code)
        expectUsed(std::string("notice") + noticeIds.at(code), [&](const Values& v) {
            return noticeText({static_cast<Notice::Code>(code), v});
        });
    for (std::size_t code = 0; code < Cause::ids.size(); ++code)
        expectUsed(std::string("cause") + Cause::ids.at(code), [&](const Values& v) {
            return causeText({static_cast<Cause::Code>(code), v});
        });
    EXPECT_GT(checked, 40U);
}

TEST(Wording, EveryCodeHasASentenceAndTheManualListsEveryNotice) {
    for (std::size_t code = Cause::Quoted; code < Cause::ids.size(); ++code)
        EXPECT_NE(causeText({static_cast<Cause::Code>(code), {{"text", "x"}}}), "") << Cause::ids.at(code);
    const auto manual = readSmallFile(fs::path(SOURCE_FOLDER) / "docs/console.md");
    for (std::size_t code = 0; code < noticeIds.size(); ++code) {
        const Notice notice{static_cast<Notice::Code>(code)};
        const std::array severities{"note", "caveat", "warning"};
        EXPECT_NE(noticeText(notice), "") << notice.id();
        EXPECT_TRUE(contains(manual, fmt::format("| `{}` | {} |", notice.id(),
                                                 severities.at(static_cast<std::size_t>(notice.kind().severity)))));
    }
}

TEST(Fleet, IsWorstFirstAndMarksTheSlowAndTheMissing) {
    const Scratch scratch;
    for (const auto& [node, run] :
         std::map<std::string, SyntheticRun>{{"a", {.seconds = 1}},
                                             {"b", {.seconds = 1, .bytesPerSecond = 300e9}},
                                             {"c", {.seconds = 1, .spikeAt = 0}},
                                             {"d", {.seconds = 1, .bytesPerSecond = 490e9}},
                                             {"e", {.seconds = 1, .bytesPerSecond = 100e9, .name = "Small card"}}}) {
        RunLog log(scratch.folder / (node + ".jsonl"), 1);
        run.play([&](const Event& event) { log.add(0, event); });
    }
    auto journals = journalsIn(scratch.folder);
    journals.push_back(scratch.folder / "f.jsonl");
    std::string order;
    for (const auto& entry : readFleet(journals))
        order += entry.journal + (entry.assessment.slowerThanPeers             ? "(slow) "
                                  : entry.record.end.ending == Ending::Missing ? "(missing) "
                                                                               : " ");
    EXPECT_EQ(order, "c f(missing) b(slow) a d e ");
}

TEST(Fleet, ARunOfSlowerTestsIsNotSlowerThanItsPeers) {
    const auto usual = recordOf(SyntheticRun{.seconds = 1});
    auto other = recordOf(SyntheticRun{.seconds = 1, .bytesPerSecond = 100e9});
    const auto isSlower = [&] {
        auto [ofUsual, ofOther] = std::pair(assess(usual), assess(other));
        compareWithPeers({{&usual, &ofUsual}, {&usual, &ofUsual}, {&other, &ofOther}});
        return ofOther.slowerThanPeers;
    };
    EXPECT_TRUE(isSlower());
    other.start.plan.tests = {"modulo"};
    std::erase_if(other.rows, [](const TestRow& row) { return row.test != "modulo"; });
    EXPECT_FALSE(isSlower());
}

TEST(Documents, ErrorsOfTheLinkAreOneFigureInEvidenceAndTests) {
    const auto record = Card().withErrorsIn("link", 51, 51).with(ErrorsFound{{.words = 57}}).record;
    EXPECT_TRUE(contains(summaryText(record), "51 in Link"));
    EXPECT_TRUE(contains(tableText(testTable(record)), "51, and 57 in the memory"));
}

TEST(Documents, PlacesThatFailedOnceAreNotSaidToFailAgain) {
    const auto report =
        readSmallFile(fs::path(SOURCE_FOLDER) / "tests/fixtures/computers/h200-with-a-simulated-bad-cell.json");
    std::istringstream journal(nlohmann::json::parse(report).at("journal").get<std::string>());
    const auto summary = summaryText(readJournal(journal, {}, false).at(0));
    EXPECT_TRUE(contains(summary, "none of them twice") && !contains(summary, "again and again")) << summary;
}

TEST(Fleet, APassAtALowClockStaysPartialBesideFullOnes) {
    const auto full = readJournal(fs::path(SOURCE_FOLDER) / "tests/fixtures/healthy-h200.jsonl").at(0);
    auto slowed = full;
    for (auto& point : slowed.timeline)
        point.sensors.memoryMegahertz = point.seconds < 1 ? 3201 : 405;
    const Scratch scratch;
    const auto fleet = readFleet({scratch.put("two.jsonl", encodeSnapshots({full, slowed}))});
    EXPECT_EQ(assess(fleet.at(0).record).tone, Tone::Partial);
    EXPECT_EQ(assess(fleet.at(1).record).tone, Tone::Good);
    EXPECT_EQ(cardsVerdict({full, slowed}).answer, "1 of 2 cards passed in part");
    EXPECT_EQ(keyFigures(slowed).at(3).value, "405 MHz");

    auto faulty = full;
    faulty.eccUncorrected = 1;
    EXPECT_TRUE(contains(compareJournals({faulty}, {full}, false).at(0).lead.answer, "The errors are gone"));
    const auto weak = comparisonText(compareJournals({faulty}, {slowed}, false));
    EXPECT_TRUE(contains(weak, "ran at 405 MHz"));
    EXPECT_FALSE(contains(weak, "The errors are gone"));
    EXPECT_EQ(cardsVerdict({full, faulty, slowed, faulty}).answer, "2 of 4 cards failed");
}

TEST(Documents, SomeoneElsesPassIsNeverGreenAndIsSetBesideOnesOwnCard) {
    const auto healthy = readJournal(fs::path(SOURCE_FOLDER) / "tests/fixtures/healthy-h200.jsonl");
    const auto theirs = withForeignMarked(withoutIdentity(healthy));
    EXPECT_EQ(verdictText(theirs.at(0)).answer, "Someone else's result: No errors found");
    EXPECT_EQ(verdictText(theirs.at(0)).tone, Tone::Neutral);
    EXPECT_FALSE(contains(htmlReport(theirs), "this card's memory"));
    EXPECT_TRUE(contains(htmlReport(theirs), "left out"));

    auto mine = healthy;
    mine.at(0).start.host = hostName();
    EXPECT_FALSE(withForeignMarked(mine).at(0).isForeign());
    EXPECT_EQ(compareJournals(mine, theirs, false).at(0).lead.reason,
              "Nothing that matters differs from their result.");
    mine.at(0).start.device.memoryBytes /= 2;
    mine.at(0).card.vbios = "other";
    EXPECT_EQ(compareJournals(theirs, mine, false).at(0).lead.reason, "These differ from their result: VBIOS, Memory.");
}

TEST(Files, AnAtomicWriteReplacesTheFileAndLeavesNothingElse) {
    const Scratch scratch;
    const auto path = scratch.put("отчёт.html", "old");
    requireWritable(path);
    EXPECT_EQ(readSmallFile(path), "old");
    writeAtomically(path, "new");
    EXPECT_EQ(readSmallFile(path), "new");
    EXPECT_EQ(std::distance(fs::directory_iterator(scratch.folder), {}), 1);
    EXPECT_THROW(requireWritable(scratch.folder), FileError);
    EXPECT_THROW(requireWritable(scratch.folder / "no/such.html"), FileError);
}

} // namespace vrs
