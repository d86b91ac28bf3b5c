// Goes through every screen in each language, on the smallest screen that the window must fit.
#include "watched_card.h"
#include "window_fixture.h"

#include "comparison_sheet.h"
#include "journal/journal_codec.h"
#include "language.h"
#include "share_picture.h"

#include <QBuffer>
#include <QScrollBar>
#include <QTextBrowser>
#include <fmt/format.h>

namespace vrs {

class Screens : public Window {
protected:
    /// 1080p at 200%, less a taskbar and a title bar.
    static constexpr QSize smallest{960, 460};

    static QString said(const char* english) { return QCoreApplication::translate("", english).remove('&'); }

    static void expectNothingCut(const QWidget& window) {
        for (const auto* table : window.findChildren<TableView*>())
            EXPECT_FALSE(table->horizontalScrollBar()->isVisible()) << table->accessibleName().toStdString();
        for (const auto* widget : window.findChildren<QWidget*>()) {
            const auto text = widget->property("text").toString().toStdString();
            const auto* label = qobject_cast<const QLabel*>(widget);
            if (text.empty() || !widget->isVisible() || widget->window() != &window)
                continue;
            const bool wraps = label != nullptr && label->wordWrap();
            EXPECT_TRUE(wraps ? label->height() >= label->heightForWidth(label->width())
                              : widget->width() >= widget->sizeHint().width() || widget->inherits("QLineEdit") ||
                                    widget->inherits("QSpinBox"))
                << "This is cut off: " << text;
        }
    }

    static void expectNoSharedAltKey(const QWidget& window) {
        QStringList captions;
        for (const auto* widget : window.findChildren<QWidget*>()) {
            if (!widget->isVisible() || widget->window() != &window)
                continue;
            captions << widget->property("text").toString();
            if (const auto* tabs = qobject_cast<const QTabBar*>(widget))
                for (int tab = 0; tab < tabs->count(); ++tab)
                    captions << tabs->tabText(tab);
        }
        std::set<QKeySequence> keys;
        for (const auto& caption : captions) {
            const auto key = QKeySequence::mnemonic(caption);
            EXPECT_TRUE(key.isEmpty() || keys.insert(key).second) << caption.toStdString();
        }
    }

    void look(const QString& name, QWidget* dialog = nullptr) {
        SCOPED_TRACE(name.toStdString());
        auto* window = dialog != nullptr ? dialog : window_.get();
        for (const auto size : {QSize(1060, 690), smallest}) {
            window_->resize(size);
            // Layouts settle over a few turns of the event loop.
            for (int turn = 0; turn < 5; ++turn)
                QTest::qWait(10);
            EXPECT_TRUE(window->width() <= size.width() && window->height() <= size.height())
                << window->width() << " by " << window->height();
            expectNothingCut(*window);
            screenshot(installedLanguage() + '-' + name + (size == smallest ? "-small" : ""), window);
        }
        expectNoSharedAltKey(*window);
        if (dialog != nullptr)
            dialog->close();
        QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }

    void show(const char* name, Records records) {
        for (auto& record : records)
            record.start.host = "bench-3";
        const auto journal =
            scratch_.put(std::string("vramscope/journals/") + name + ".jsonl", encodeSnapshots(records));
        emit find<HistoryPage>().openRequested(journal);
        ASSERT_TRUE(QTest::qWaitFor(
            [&] {
                return find<RunPage>().records() == readJournal(journal) ||
                       find<TunePage>().records() == readJournal(journal);
            },
            60000));
        look(name);
    }

    static RunRecord stored(const char* name) {
        auto record = readJournal(fs::path(SOURCE_FOLDER) / "tests/fixtures" / name).at(0);
        record.start.host = "bench-3";
        return record;
    }

    /// The healthy card, with the errors of a faulty one.
    static RunRecord faulty() {
        auto record = stored("healthy-h200.jsonl");
        const auto bad = stored("journal-2.jsonl");
        std::tie(record.errors, record.samples, record.followUp) = std::tie(bad.errors, bad.samples, bad.followUp);
        record.card.serial = "1324021093731";
        record.start.plan.note = "Job 4471: the customer saw artefacts in every game. Chip 3 was reballed in May.";
        record.rows.at(3).errorWords = record.errors.words;
        return record;
    }

    static RunRecord searchedForChip() {
        auto record = faulty();
        for (int tick = 1; tick < 400; ++tick) {
            const double rate = tick > 130 && tick < 164 ? 0 : 4100 + static_cast<double>(derive(1, tick) % 700);
            record.apply({0, FocusTick{"hashed", 0, GiB, tick / 4.0, rate}});
            if (tick % 40 == 0)
                record.apply({0, StepMarked{fmt::format("chip {}", tick / 40)}});
        }
        return record;
    }

    // What leaves the window: the sheets, the pictures and the reports.
    void lookAtPages() {
        auto repaired = stored("healthy-h200.jsonl");
        repaired.card.serial = faulty().card.serial;
        repaired.start.unixSeconds += 86400;
        auto theirs = withoutIdentity({repaired});
        theirs.at(0).apply({0, Notice{Notice::Foreign}});
        for (const auto& [name, before, after] :
             {std::tuple("sheet", searchedForChip(), repaired), {"buyer", theirs.at(0), faulty()}}) {
            ComparisonSheet::present({before}, {after}, QSettings(), *find<TestPage>().messages);
            screenshot(installedLanguage() + '-' + name, &find<QDialog>("comparison"));
            expectNothingCut(find<QDialog>("comparison"));
            keep(name + std::string(".pdf"),
                 saved(name + std::string(".pdf"), qUtf8Printable(said("&Save as PDF or HTML…"))));
            keep(name + std::string(".html"), comparisonHtml(compareJournals({before}, {after}, false)));
        }
        for (const auto& [name, record] : {std::pair("tuned", tunedUntilItCrashed()),
                                           {"chip", searchedForChip()},
                                           {"theirs", theirs.at(0)},
                                           {"pass", repaired}}) {
            QBuffer png;
            sharePicture({record}, 0).save(&png, "PNG");
            keep(name + std::string("-picture.png"), png.data().toStdString());
            keep(name + std::string(".html"), htmlReport({record}));
        }
    }

    static void keep(const std::string& name, const std::string& content) {
        EXPECT_GT(content.size(), 5000U) << name;
        if (const auto folder = qEnvironmentVariable("VRAMSCOPE_SCREENSHOTS"); !folder.isEmpty())
            writeAtomically(pathOf((folder + '/' + installedLanguage() + '-').toStdString() + name), content);
    }

    static RunRecord tunedUntilItCrashed() {
        RunRecord record{.start = stored("healthy-h200.jsonl").start, .current = {"hashed", 1}};
        record.start.plan = planFor("tune");
        for (const double megahertz : {9501, 9751, 10001, 10251})
            for (int second = 0; second < 5; ++second) {
                record.apply({0, WorkDone{{0, static_cast<std::uint64_t>(megahertz * 88e6), 1}}});
                record.apply(
                    {0, SensorReading{.coreCelsius = 64, .coreMegahertz = 2600, .memoryMegahertz = megahertz}});
            }
        record.apply({0, RunEnded{Ending::DeviceFailed}});
        return record;
    }

    void lookAtResults() {
        const auto healthy = stored("healthy-h200.jsonl");
        auto unstable = healthy;
        unstable.partErrors = {{.test = "link", .count = 90, .events = 90}};
        auto partial = healthy;
        partial.start.plan.size = parseSize("8G");
        partial.coverage.bytesTested = partial.coverage.endOffset = 8 * GiB;
        auto crashed = healthy;
        crashed.end = {Ending::DeviceFailed, {Cause::DriverCrashed, {{"how", "Aborted"}}}};
        WatchedCard hot;
        hot.usual = {.coreCelsius = 56, .watts = 340, .hotSpotCelsius = 110};
        const auto loads = WatchedCard{.preset = "crashes", .crashesIn = heatId, .ending = Ending::Interrupted}.run();
        Records eight(8, healthy);
        eight.at(2) = eight.at(5) = faulty();
        for (std::size_t card = 0; card < eight.size(); ++card)
            eight[card].start.device.pciAddress = fmt::format("0000:{:02x}:00.0", 0x18 + 16 * card);
        for (const auto& [name, records] :
             std::vector<std::pair<const char*, Records>>{{"tuned", {tunedUntilItCrashed()}},
                                                          {"pass", {healthy}},
                                                          {"partial", {partial}},
                                                          {"crashed", {crashed}},
                                                          {"hot", {hot.run()}},
                                                          {"loads", {loads}},
                                                          {"retest", {asRetestOf(healthy, faulty())}},
                                                          {"eight", eight},
                                                          {"unstable", {unstable}},
                                                          {"chip", {searchedForChip()}},
                                                          {"faulty", {faulty()}}})
            show(name, records);
    }

    void tour(const char* language) {
        scratch_.put("vramscope/settings.ini", std::string("[General]\nlanguage=") + language);
        qputenv("BAD_POSE_AS_GPU", "1");
        qputenv("BAD_NAME", "GeForce RTX 4080");
        open();
        ASSERT_TRUE(QTest::qWaitFor([&] { return find<QPushButton>("start").isEnabled(); }, 60000));
        look("idle");
        turnTo(TunePlace);
        look("tune");
        lookAtResults();
        lookAtPages();
        click(said("Sha&re"));
        look("share", &find<QDialog>("share"));
        for (int tab = 0; tab < find<DetailsTabs>().count(); ++tab) {
            showTab(tab);
            look(QString("tab%1").arg(tab));
        }
        turnTo(HistoryPlace);
        ASSERT_TRUE(hasRows(said("Earlier runs"), 11));
        look("history");
        turnTo(TestPlace);
        const auto theirs =
            scratch_.put("theirs.jsonl", encodeSnapshots(withoutIdentity({stored("healthy-h200.jsonl")})));
        const auto own = find<TestPage>().records();
        emit find<HistoryPage>().openRequested(theirs);
        ASSERT_TRUE(QTest::qWaitFor([&] { return find<TestPage>().records().at(0).isForeign(); }, 60000));
        look("theirs");
        show("faulty", own);
        click(said("&Options"));
        look("options", &find<OptionsDialog>());
        find<QAction>(said("&Guide")).trigger();
        EXPECT_TRUE(find<QTextBrowser>().toPlainText().contains(said("Thorough")));
        look("guide", &find<QTextBrowser>());
    }
};

TEST_F(Screens, FitInEnglish) {
    tour("en");
}

TEST_F(Screens, FitInRussianWhichHasThreePlurals) {
    tour("ru");
    EXPECT_TRUE(shows("headline", "Память этой карты неисправна"));
    for (const auto& [count, text] : {std::pair(1ULL, "1 ошибка"),
                                      {3, "3 ошибки"},
                                      {11, "11 ошибок"},
                                      {21, "21 ошибка"},
                                      {5'000'000'002, "5\u00A0000\u00A0000\u00A0002 ошибки"}})
        EXPECT_EQ(errorsText(count), text);
}

TEST_F(Screens, FitInChineseAndOnlyWhatPeopleReadIsTranslated) {
    tour("zh_CN");
    const auto& records = find<TestPage>().records();
    EXPECT_TRUE(contains(htmlReport(records), R"(<html lang="zh-CN">)"));
    EXPECT_TRUE(contains(htmlReport(records), "这张显卡的显存有故障"));
    for (const auto report : {jsonReport, resultsCsv, summaryCsv, errorsCsv, sensorsCsv})
        EXPECT_FALSE(qs(report(records)).contains(QRegularExpression(R"(\p{Han})")));
}

} // namespace vrs
