#include "base/text.h"
#include "helpers.h"
#include "journal/history.h"
#include "journal/journal_codec.h"
#include "journal/run_log.h"
#include "report/reports.h"

#include <random>
#include <regex>
#include <sstream>

namespace vrs {
namespace {

Records fromText(const std::string& text) {
    std::istringstream stream(text);
    return readJournal(stream, "memory", false);
}

std::string journalText(const SyntheticRun& run) {
    const Scratch scratch;
    {
        RunLog log(scratch.folder / "j.jsonl", 1);
        run.play([&](const Event& event) { log.add(0, event); });
    }
    return readSmallFile(scratch.folder / "j.jsonl");
}

bool passes(const std::string& text) {
    try {
        return assess(worstRun(fromText(text))).verdict == Verdict::Pass;
    } catch (const FileError&) {
        return false;
    }
}

std::string journalOf(const std::vector<EventData>& events) {
    auto text = encodeHeader(1);
    for (std::size_t i = 0; i < events.size(); ++i)
        text += encodeEvent(0, {1, events[i]}, i + 1);
    return text;
}

// Changes a line as its writer would have, with the checksum that goes with it.
std::string rewritten(std::string text, const std::string& from, const std::string& to) {
    const auto at = text.find(from);
    text.replace(at, from.size(), to);
    const auto seal = text.find(R"(,"sum":")", at);
    std::uint32_t sum = 2166136261;
    for (auto i = text.rfind('\n', at) + 1; i < seal; ++i)
        sum = (sum ^ static_cast<unsigned char>(text[i])) * 16777619;
    return text.replace(seal + 8, 8, fmt::format("{:08x}", sum));
}

const std::vector<EventData> shortPass{RunStarted{"1.1.0"}, TestStarted{"hashed", 1}, SensorReading{50},
                                       IterationDone{1}, RunEnded{Ending::Completed}};

std::string fixture(const char* name) {
    return readSmallFile(fs::path(SOURCE_FOLDER) / "tests/fixtures" / name);
}

} // namespace

TEST(Journal, GivesBackTheLiveRecordOfARealRun) {
    const Scratch scratch;
    auto request = smallRequest("quick");
    request.plan.tests = {"hashed", "link", "cache", "arithmetic"};
    request.plan.holdSeconds = 0;
    request.plan.simulate = "wrong-blocks";
    request.clock = nullptr;
    RunLog log(scratch.folder / "j.jsonl", 1);
    runPlan(request, [&](const Event& event) { log.add(0, event); }, {});
    EXPECT_GT(log.records().front().samples.size(), 0U);
    EXPECT_EQ(readJournal(scratch.folder / "j.jsonl"), log.records());
}

TEST(Journal, ASnapshotLosesNothing) {
    const Scratch scratch;
    const auto path = scratch.folder / "j.jsonl";
    RunRecord record;
    JournalWriter journal(path, 1);
    SyntheticRun{.seconds = 3000, .constantErrors = true}.play([&](const Event& event) {
        if (const auto* done = std::get_if<IterationDone>(&event.data); done != nullptr && done->iteration == 100)
            journal.compact({record});
        journal.append(0, event);
        record.apply(event);
    });
    EXPECT_TRUE(contains(readSmallFile(path), "snapshot"));
    EXPECT_EQ(readJournal(path), Records{record});
}

TEST(Journal, Format1StillOpensWhole) {
    for (const auto* name : {"journal-1.jsonl", "journal-1-snapshot.jsonl"}) {
        const auto record = fromText(fixture(name)).at(0);
        EXPECT_EQ(record.end.ending, Ending::Completed);
        EXPECT_EQ(record.start.plan.note, "Prüfung");
        EXPECT_EQ(record.coverage.bytesTested, 8 * MiB);
        EXPECT_EQ(record.samples.size(), record.errors.words);
        EXPECT_EQ(record.extremes().sensors.coreCelsius, 50);
        EXPECT_EQ(assess(record).verdict, Verdict::ErrorsFound);
        ASSERT_EQ(record.notices.size(), 1U);
        EXPECT_TRUE(contains(noticeText(record.notices[0]), "8 MiB may stay in the GPU's cache"));
    }
}

TEST(Journal, Format2StillOpensWhole) {
    for (const auto* name : {"journal-2.jsonl", "journal-2-snapshot.jsonl"}) {
        const auto record = fromText(fixture(name)).at(0);
        EXPECT_EQ(record.end.ending, Ending::Completed);
        EXPECT_EQ(record.start.plan.note, "Prüfung");
        EXPECT_EQ(record.start.device.answers.text("name"), "Test card");
        EXPECT_EQ(record.extremes().sensors.coreCelsius, 90);
        EXPECT_EQ(findingIds(record), "fixed_cells");
        EXPECT_GE(record.followUp.rounds, 4U);
        EXPECT_FALSE(record.has(Notice::Damaged) || record.has(Notice::LaterVersion));
    }
}

TEST(Journal, CutAtAnyByteItOpensAndNeverPasses) {
    const auto text = journalText({.seconds = 1, .spikeAt = 5});
    const auto clean = journalText({.seconds = 1});
    for (std::size_t size = 1; size < clean.size() - 1; size += size < 700 || size + 200 > clean.size() ? 1 : 37)
        ASSERT_EQ(assess(fromText(clean.substr(0, size)).at(0)).verdict, Verdict::CouldNotTest) << size;
    const auto afterErrors = text.find('\n', text.find("\"errors\""));
    const auto cut = fromText(text.substr(0, afterErrors + 20)).at(0);
    EXPECT_EQ(cut.errors.words, 1000U);
    EXPECT_EQ(cut.current.test, cut.samples.at(0).test);
    EXPECT_EQ(cut.end.ending, Ending::Interrupted);
}

TEST(Journal, SurvivesAWindowsEditor) {
    const auto text = journalText({.seconds = 1});
    EXPECT_EQ(fromText("\xEF\xBB\xBF" + std::regex_replace(text, std::regex("\n"), "\r\n") + "\r\n"), fromText(text));
    EXPECT_EQ(assess(fromText(text).at(0)).verdict, Verdict::Pass);
}

TEST(Journal, ADamagedLineThatHeldTheErrorsDoesNotMakeAPass) {
    auto text = journalText({.seconds = 1, .spikeAt = 5});
    text[text.find("\"errors\"") + 2] = '\0';
    EXPECT_EQ(assess(fromText(text).at(0)).verdict, Verdict::CouldNotTest);
}

TEST(Journal, WithAnyOneBitChangedOrAnyLineMissingItCannotPass) {
    for (const auto& text : {journalOf(shortPass), encodeSnapshots(fromText(journalOf(shortPass)))}) {
        ASSERT_TRUE(passes(text));
        for (std::size_t bit = 0; bit < text.size() * 8; ++bit) {
            auto changed = text;
            changed[bit / 8] = static_cast<char>(changed[bit / 8] ^ 1 << bit % 8);
            ASSERT_FALSE(passes(changed)) << changed;
        }
        for (std::size_t begin = 0; begin < text.size(); begin = text.find('\n', begin) + 1)
            ASSERT_FALSE(passes(text.substr(0, begin) + text.substr(text.find('\n', begin) + 1))) << begin;
    }
}

TEST(Journal, AnAddedLineOrAnOlderLabelHidesNoErrors) {
    const auto failing = journalText({.seconds = 1, .spikeAt = 5});
    EXPECT_EQ(verdictText(fromText(failing + "Checked by the night shift.\n").at(0)).headline, "Errors found");
    const auto errors = failing.rfind('\n', failing.find("\"errors\""));
    const auto body = failing.find('\n');
    EXPECT_FALSE(passes(R"({"vramscope_journal":1,"runs":1})" + failing.substr(body, errors - body) +
                        failing.substr(failing.find('\n', errors + 1))));
}

TEST(Journal, NoChangedBitHidesTheErrorsOfFormat1) {
    const std::string before = "{\"vramscope_journal\":1,\"runs\":1}\n";
    const std::string errors = R"({"run":0,"at":1,"errors":{"totals":{"words":1}}})";
    const std::string after = R"(
{"run":0,"at":2,"iteration":{"number":1}}
{"run":0,"at":2,"ended":{"ending":"completed"}})";
    ASSERT_TRUE(passes(before + after));
    for (std::size_t bit = 0; bit < errors.size() * 8; ++bit) {
        auto changed = before;
        changed.append(errors).append(after);
        changed[before.size() + bit / 8] = static_cast<char>(errors[bit / 8] ^ 1 << bit % 8);
        ASSERT_FALSE(passes(changed)) << changed;
    }
}

TEST(Journal, WhatALaterVersionAddedIsSkippedOrNamed) {
    const auto text = journalOf(shortPass);
    const auto newEvent = fromText(rewritten(text, "sensors", "humidity")).at(0);
    EXPECT_EQ(verdictText(newEvent).headline, "No errors found");
    EXPECT_TRUE(newEvent.has(Notice::LaterVersion));
    EXPECT_TRUE(passes(rewritten(text, "core_c", "fan_rpm")));
    const auto newEnding = fromText(rewritten(text, "completed", "melted")).at(0);
    EXPECT_EQ(assess(newEnding).verdict, Verdict::CouldNotTest);
    EXPECT_TRUE(contains(verdictText(newEnding).scope, "later version"));
}

TEST(Journal, TwoJoinedIntoOneFileDoNotPassAsTheFirst) {
    EXPECT_EQ(assess(fromText(journalText({.seconds = 1}) + journalText({.seconds = 1, .spikeAt = 5})).at(0)).verdict,
              Verdict::CouldNotTest);
}

TEST(Journal, OneThatFailedIsWrittenWholeAtTheEndIfItCanBe) {
    const Scratch scratch;
    const auto obstacle = scratch.put("folder", "");
    RunLog log(obstacle / "j.jsonl", 1);
    fs::remove(obstacle);
    fs::create_directory(obstacle);
    SyntheticRun{.seconds = 1, .spikeAt = 5}.play([&](const Event& event) { log.add(0, event); });
    EXPECT_EQ(readJournal(obstacle / "j.jsonl").at(0).errors.words, 1000U);
}

TEST(Journal, OtherFilesAreNamedForWhatTheyAre) {
    const auto messageFor = [](const std::string& text) -> std::string {
        try {
            fromText(text);
            return "opened";
        } catch (const FileError& error) {
            return error.what();
        }
    };
    for (const auto& text : {std::string(), std::string("{\"runs\":[]}\n"), std::string(100000, 'x')})
        EXPECT_TRUE(contains(messageFor(text), "not a VRAMscope journal"));
    EXPECT_TRUE(contains(messageFor("{\"vramscope_journal\":3}\n"), "newer"));
}

TEST(Journal, FuzzedItGivesAMessageOrReports) {
    const std::array originals{fixture("journal-1.jsonl"), fixture("journal-1-snapshot.jsonl")};
    const std::array<std::string, 9> scraps{"0",  "-1",        "18446744073709551615", "1e14", "1e-300", "null",
                                            "[]", "\"\xFF<\"", std::string(5000, '[')};
    std::mt19937 random(1);
    int opened = 0;
    for (int round = 0; round < 1500; ++round) {
        auto text = originals.at(round % 2);
        for (auto edits = 1 + random() % 4; edits > 0; --edits) {
            const auto value = text.find(':', random() % (text.size() - 100)) + 1;
            if (random() % 4 == 0)
                text[random() % text.size()] = static_cast<char>(random());
            else if (value != 0)
                text.replace(value, text.find_first_of(",}", value) - value, scraps.at(random() % scraps.size()));
        }
        try {
            const auto records = fromText(text);
            for (const auto report : {htmlReport, jsonReport, resultsCsv, errorsCsv, sensorsCsv})
                ASSERT_FALSE(report(records).empty());
            ++opened;
        } catch (const FileError&) {
        }
    }
    EXPECT_GT(opened, 1000);
}

TEST(Journal, ALiveOneIsNeitherInterruptedNorTakenOver) {
    const Scratch scratch;
    const auto path = scratch.folder / "j.jsonl";
    {
        const JournalWriter journal(path, 1);
        EXPECT_TRUE(readJournal(path).at(0).running());
        EXPECT_THROW(JournalWriter(path, 1), FileRefused);
    }
    EXPECT_EQ(readJournal(path).at(0).end.ending, Ending::Missing);
    EXPECT_EQ(JournalWriter(path, 1).earlierJournal(), scratch.folder / "j.1.jsonl");
    EXPECT_THROW(JournalWriter(scratch.put("thesis.txt", "Chapter 1"), 1), FileRefused);
}

TEST(Journal, PruningKeepsTheLastFullPassOfEachCard) {
    const Scratch scratch;
    std::vector<fs::path> journals;
    for (const std::uint64_t bytes : {16 * GiB, 16 * GiB, 16 * GiB, GiB, GiB}) {
        auto record = recordOf(SyntheticRun{.seconds = 1});
        record.coverage.bytesTested = bytes;
        record.start.device.uuid = journals.empty() ? "another" : "this";
        journals.push_back(scratch.folder / fmt::format("20260101-00000{}.000-00000000.jsonl", journals.size()));
        writeAtomically(journals.back(), encodeSnapshots({record}));
    }
    prunePasses(journals.back(), "standard", 1);
    EXPECT_EQ(journalsIn(scratch.folder), (std::vector{journals[0], journals[2], journals[4]}));
    prunePasses(journals.back(), "standard", 0);
    EXPECT_EQ(journalsIn(scratch.folder), (std::vector{journals[0], journals[2]}));
}

} // namespace vrs
