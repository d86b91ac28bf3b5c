#include "helpers.h"
#include "journal/run_log.h"
#include "report/reports.h"

#include <random>
#include <regex>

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

std::string fixture(const char* name) {
    return readSmallFile(fs::path(SOURCE_FOLDER) / "tests/fixtures" / name);
}

} // namespace

TEST(Journal, GivesBackTheLiveRecordOfARealRun) {
    const Scratch scratch;
    auto request = smallRequest("quick");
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
    SyntheticRun{.seconds = 9000, .constantErrors = true}.play([&](const Event& event) {
        if (const auto* done = std::get_if<IterationDone>(&event.data); done != nullptr && done->iteration == 600)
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
        EXPECT_EQ(verdictOf(record), Verdict::ErrorsFound);
    }
}

TEST(Journal, CutAtAnyByteItOpensAndNeverPasses) {
    const auto text = journalText({.seconds = 1, .spikeAt = 5});
    const auto clean = journalText({.seconds = 1});
    for (std::size_t size = 1; size < clean.size() - 1; size += size < 700 || size + 200 > clean.size() ? 1 : 37)
        ASSERT_EQ(verdictOf(fromText(clean.substr(0, size)).at(0)), Verdict::DeviceFailed) << size;
    const auto afterErrors = text.find('\n', text.find("\"errors\""));
    const auto cut = fromText(text.substr(0, afterErrors + 20)).at(0);
    EXPECT_EQ(cut.errors.words, 1000U);
    EXPECT_EQ(cut.current.test, cut.samples.at(0).test);
    EXPECT_EQ(cut.end.ending, Ending::Interrupted);
}

TEST(Journal, SurvivesAWindowsEditor) {
    const auto text = journalText({.seconds = 1});
    EXPECT_EQ(fromText("\xEF\xBB\xBF" + std::regex_replace(text, std::regex("\n"), "\r\n") + "\r\n"), fromText(text));
    EXPECT_EQ(verdictOf(fromText(text).at(0)), Verdict::Pass);
}

TEST(Journal, ADamagedLineThatHeldTheErrorsDoesNotMakeAPass) {
    auto text = journalText({.seconds = 1, .spikeAt = 5});
    text[text.find("\"errors\"") + 2] = '\0';
    EXPECT_EQ(verdictOf(fromText(text).at(0)), Verdict::DeviceFailed);
}

TEST(Journal, TwoJoinedIntoOneFileDoNotPassAsTheFirst) {
    EXPECT_EQ(verdictOf(fromText(journalText({.seconds = 1}) + journalText({.seconds = 1, .spikeAt = 5})).at(0)),
              Verdict::DeviceFailed);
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
    EXPECT_TRUE(contains(messageFor("{\"vramscope_journal\":2}\n"), "newer"));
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
        EXPECT_THROW(setOldJournalAside(path), FileError);
    }
    EXPECT_EQ(readJournal(path).at(0).end.ending, Ending::Interrupted);
    EXPECT_EQ(setOldJournalAside(path), scratch.folder / "j.1.jsonl");
    EXPECT_THROW(setOldJournalAside(scratch.put("thesis.txt", "Chapter 1")), FileError);
}

} // namespace vrs
