// Goes through every screen in each language, on the smallest screen that the window must fit.
#include "watched_card.h"
#include "window_fixture.h"

#include "journal/journal_codec.h"
#include "language.h"

#include <QScrollBar>
#include <QTextBrowser>

namespace vrs {

class Screens : public Window {
protected:
    /// 1080p at 200%, less a taskbar and a title bar.
    static constexpr QSize smallest{960, 480};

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

    void show(const char* name, const Records& records) {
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
        return readJournal(fs::path(SOURCE_FOLDER) / "tests/fixtures" / name).at(0);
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
        eight.at(2) = faulty();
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
        click(said("Sha&re"));
        look("share", &find<QDialog>("share"));
        for (int tab = 0; tab < find<DetailsTabs>().count(); ++tab) {
            showTab(tab);
            look(QString("tab%1").arg(tab));
        }
        turnTo(HistoryPlace);
        ASSERT_TRUE(hasRows(said("Earlier runs"), 10));
        look("history");
        turnTo(TestPlace);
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
