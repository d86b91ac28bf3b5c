#include "window_fixture.h"

namespace vrs {

TEST_F(Window, ACleanRunEndsInSavedReports) {
    open();
    ASSERT_TRUE(shows("headline", "Ready to test system RAM"));
    screenshot("idle");
    start("classic", "1 mib");
    ASSERT_TRUE(says("Partial pass"));
    screenshot("pass");
    EXPECT_TRUE(contains(saved("отчёт 1.html"), "Partial pass"));
    EXPECT_TRUE(contains(saved("отчёт 1.csv"), "\r\n50,modulo-20,0,0,"));
    share("Copy as text");
    EXPECT_TRUE(contains(QApplication::clipboard()->text().toStdString(), "Tested 1 MiB of system RAM"));
}

TEST_F(Window, AFaultBeneathTheKernelsShowsEverywhere) {
    qputenv("BAD_STUCK_BUFFER", "1");
    qputenv("BAD_NAME", "<b>Card</b> & \"co\"");
    open();
    start("classic", "8M");
    ASSERT_TRUE(says("Testing: errors found"));
    ASSERT_TRUE(shows("reason", "Iteration 3"));
    screenshot("failing");
    click("start");
    ASSERT_TRUE(says("Errors found"));
    screenshot("errors");
    EXPECT_TRUE(contains(saved("r.html"), "0x0000401004"));
    for (int tab = 0; tab < find<DetailsTabs>().count(); ++tab) {
        showTab(tab);
        screenshot(QString("tab%1").arg(tab));
    }
    EXPECT_LE(window_->minimumSizeHint().height(), 460);
    showTab(2);
    window_->resize(window_->minimumSizeHint());
    screenshot("smallest");
    for (const auto* label : window_->findChildren<QLabel*>())
        EXPECT_TRUE(!label->text().contains("<b>") || label->textFormat() == Qt::PlainText);

    auto& map = find<MemoryMap>();
    QTest::keyClick(&map, Qt::Key_Return);
    EXPECT_EQ(find<TableView>("Sampled errors").model()->rowCount(), 0);
    for (int column = 0; column < 48; ++column)
        QTest::keyClick(&map, Qt::Key_Right);
    QTest::keyClick(&map, Qt::Key_Return);
    EXPECT_EQ(find<TableView>("Sampled errors").model()->index(0, 0).data().toString().toStdString(), "0x0000401004");
}

TEST_F(Window, FocusAppearsWithErrorsAndShowsTheirRate) {
    qputenv("BAD_STUCK_BUFFER", "1");
    open();
    EXPECT_FALSE(find<QPushButton>("Find the bad chip").isVisible());
    start("quick", "8M");
    click("Find the bad chip");
    ASSERT_TRUE(shows("reason", "Looking for the bad chip"));
    QTest::qWait(1000);
    EXPECT_TRUE(find<QLabel>("rate").isVisible());
    EXPECT_GT(find<QLabel>("rate").text().remove(',').toInt(), 0);
    window_->activateWindow();
    ASSERT_TRUE(QTest::qWaitForWindowActive(window_.get()));
    for (const auto key : {Qt::Key_2, Qt::Key_Space})
        QTest::keyClick(window_.get(), key);
    ASSERT_TRUE(QTest::qWaitFor([&] { return find<TestPage>().records().at(0).focusMarks.size() == 2; }, 60000));
    screenshot("focus");
    click("start");
    ASSERT_TRUE(says("Errors found"));
    EXPECT_TRUE(shows("headline", "RAM is faulty"));
    screenshot("follow-up");
    EXPECT_FALSE(find<QLabel>("Press the space bar").isVisible());
    EXPECT_FALSE(find<QLabel>("rate").isVisible());
    EXPECT_TRUE(find<ChartView>("Errors per second").isVisible());
    const auto report = saved("r.html");
    EXPECT_TRUE(contains(report, "<td>chip 3</td>"));
    EXPECT_TRUE(contains(report, "chip 3</text>"));
    showTab(0);
    EXPECT_TRUE(shows("evidence", "stopped while looking for the bad chip"));
    EXPECT_TRUE(find<QLabel>("action").isVisible());

    // From a finished run it needs no whole iteration first.
    click("Find the bad chip");
    ASSERT_TRUE(shows("reason", "Looking for the bad chip"));
    EXPECT_EQ(find<TestPage>().records().at(0).iterationsDone, 0U);
}

TEST_F(Window, ASimulatedCardIsMarkedAndCanBeRepeatedAndCompared) {
    open();
    ASSERT_TRUE(shows("headline", "Ready"));
    find<QCheckBox>("stop_on_error").setChecked(true);
    find<QAction>("byte-lane").trigger();
    ASSERT_TRUE(says("SIMULATED: Testing: errors found"));
    screenshot("simulated");
    click("start");
    ASSERT_TRUE(says("Errors found"));
    turnTo(HistoryPlace);
    auto& history = find<TableView>("Earlier runs");
    ASSERT_TRUE(QTest::qWaitFor([&] { return history.model()->rowCount() == 1; }, 60000));
    history.selectAll();
    click("Repeat");
    ASSERT_TRUE(QTest::qWaitFor([&] { return find<TestPage>().isVisible(); }, 60000));
    ASSERT_TRUE(says("Testing: errors found"));
    click("start");
    ASSERT_TRUE(says("Errors found"));
    turnTo(HistoryPlace);
    ASSERT_TRUE(QTest::qWaitFor([&] { return history.model()->rowCount() == 2; }, 60000));
    const auto journals = journalsIn(historyFolder());
    EXPECT_EQ(readJournal(journals.at(0)).at(0).start.plan, readJournal(journals.at(1)).at(0).start.plan);
    history.selectAll();
    click("Compare two");
    ASSERT_TRUE(QTest::qWaitFor([&] { return window_->findChildren<QDialog*>().size() == 2; }, 60000));
    EXPECT_TRUE(find<QDialog>("comparison").findChild<QLabel*>("headline")->text().startsWith("SIMULATED: "));
    screenshot("compare", &find<QDialog>("comparison"));
}

TEST_F(Window, ALoopedTestPassesOnceStoppedAndAPresetDoesNot) {
    open();
    start("standard", "lots");
    EXPECT_TRUE(shows("message", "'lots' is not a size"));
    start("standard", "4M");
    ASSERT_TRUE(shows("action", "Data retention"));
    screenshot("running");
    click("start");
    ASSERT_TRUE(says("Incomplete"));
    screenshot("stopped");
    showTab(1);
    click("Loop this test");
    ASSERT_TRUE(shows("action", "Hashed data, 1."));
    click("start");
    EXPECT_TRUE(says("Partial pass"));
}

TEST_F(Window, ALongNoteIsRefusedOrKeptWhole) {
    open();
    const QString longest(static_cast<qsizetype>(maxNoteBytes), 'n');
    find<QLineEdit>("note").insert(longest + 'n');
    startShortRun();
    ASSERT_TRUE(shows("message", "The note is longer than"));
    find<QLineEdit>("note").backspace();
    startShortRun();
    ASSERT_TRUE(says("Partial pass"));
    EXPECT_TRUE(contains(saved("r.html"), longest.toStdString()));
    EXPECT_TRUE(find<QLineEdit>("note").text().isEmpty());
}

TEST_F(Window, WithoutADriverItSaysWhatToInstall) {
    qunsetenv("OPENCL_LAYERS");
    qputenv("OCL_ICD_VENDORS", textOf(scratch_.folder).c_str());
    open();
    ASSERT_TRUE(shows("action", "Install the driver"));
    EXPECT_TRUE(QTest::qWaitFor([&] { return find<QPushButton>("Open NVIDIA").isVisible(); }));
    click("Refresh");
    EXPECT_TRUE(shows("headline", "No graphics driver"));
    EXPECT_FALSE(find<QPushButton>("start").isEnabled());
    turnTo(TunePlace);
    EXPECT_TRUE(QTest::qWaitFor([&] { return find<QPushButton>("Open NVIDIA").isVisible(); }));
    screenshot("tune-without-a-driver");
    turnTo(TestPlace);
    screenshot("no-driver");
}

TEST_F(Window, ARecoveredRunDoesNotHideThatTheDriverIsGone) {
    qunsetenv("OPENCL_LAYERS");
    qputenv("OCL_ICD_VENDORS", textOf(scratch_.folder).c_str());
    storeInterruptedRun();
    open();
    ASSERT_TRUE(shows("reason", "Recovered"));
    EXPECT_TRUE(shows("message", "NVIDIA"));
    screenshot("recovered-no-driver");
}

TEST_F(Window, AVerdictNeverStandsUnderAnotherCardsName) {
    qputenv("POCL_DEVICES", "basic pthread");
    auto journal = fixture("journal-1.jsonl");
    journal.insert(journal.find(R"("name":")") + 8, "Sold card ");
    scratch_.put("vramscope/journals/sold.jsonl", journal);
    open();
    ASSERT_TRUE(shows("headline", "Ready"));
    auto& picker = find<DevicePicker>();
    const int ownRow = picker.currentIndex();
    turnTo(HistoryPlace);
    ASSERT_TRUE(hasRows("Earlier runs", 1));
    find<TableView>("Earlier runs").selectAll();
    emit find<TableView>("Earlier runs").activated({});
    ASSERT_TRUE(says("Errors found"));
    EXPECT_EQ(picker.currentIndex(), -1);
    EXPECT_TRUE(picker.placeholderText().startsWith("Saved result: Sold card"));

    startShortRun();
    EXPECT_EQ(picker.currentIndex(), ownRow);
    ASSERT_TRUE(says("Partial pass"));
    emit picker.activated(ownRow);
    EXPECT_TRUE(shows("headline", "Partial pass"));
    emit picker.activated(ownRow == 1 ? 2 : 1);
    EXPECT_TRUE(shows("headline", "Ready"));
}

TEST_F(Window, AHungDriverLeavesItUsableAndOtherCardsGoOn) {
    for (const auto* setting : {"BAD_POSE_AS_GPU", "BAD_SECOND_DEVICE_ONLY"})
        qputenv(setting, "1");
    misbehave("BAD_HANG_FROM", "hashed");
    qputenv("BAD_SLOWER_LINK", "1");
    qputenv("POCL_DEVICES", "basic pthread");
    open();
    ASSERT_TRUE(shows("headline", "Ready"));
    auto& picker = find<DevicePicker>();
    emit picker.activated(picker.count() - 1);
    picker.findChild<QDialog*>()->accept();
    startShortRun();
    auto& cards = find<TableView>("Cards in this run");
    const auto resultOf = [&](int card) { return cards.model()->index(card, 6).data().toString(); };
    ASSERT_TRUE(QTest::qWaitFor([&] { return resultOf(1).contains("not answering"); }, 180000));
    emit cards.clicked(cards.model()->index(1, 0));
    EXPECT_TRUE(shows("headline", "Card 00ab:02:00.0: The driver"));
    screenshot("stalled");
    click("All cards");
    ASSERT_TRUE(QTest::qWaitFor([&] { return resultOf(0).contains("Partial pass"); }, 180000));
    // On a busy computer the hung card has timed out by now.
    if (find<QPushButton>("start").text().contains("Stop"))
        click("start");
    ASSERT_TRUE(says("1 of 2 cards failed"));
    EXPECT_TRUE(shows("headline", "1 of 2 cards failed"));
    screenshot("device-lost");
    EXPECT_TRUE(contains(saved("r.json"), "\"hung\""));

    // The card that was not the worst has a last result too.
    open();
    ASSERT_TRUE(shows("headline", "Ready"));
    for (const auto* card : {"pthread", "basic"}) {
        emit find<DevicePicker>().activated(find<DevicePicker>().findText(card, Qt::MatchStartsWith));
        EXPECT_TRUE(find<TunePage>().picker->chosen().at(0).name.starts_with(card));
    }
    EXPECT_TRUE(QTest::qWaitFor(
        [&] { return window_->findChildren<QLabel*>("fact").back()->text().startsWith("Partial pass"); }, 60000));
}

TEST_F(Window, ItOutlivesADriverThatCrashesAndSeesOneThatWasMended) {
    qputenv("BAD_CRASH_IN", "clGetDeviceIDs");
    open();
    ASSERT_TRUE(shows("message", "The driver crashed"));
    screenshot("driver-crashed");
    qunsetenv("BAD_CRASH_IN");
    misbehave("BAD_ABORT_FROM", "ones-zeros");
    click("Refresh");
    start("classic", "1M");
    ASSERT_TRUE(says("Device or driver failed"));
    qunsetenv("BAD_ABORT_FROM");
    click("start");
    EXPECT_TRUE(shows("action", "Iteration 2"));
}

TEST_F(Window, TheNextStartShowsAnInterruptedRunOnceAndKeepsFormat1Settings) {
    storeInterruptedRun();
    scratch_.put("vramscope/settings.ini", fixture("settings-1.ini"));
    open();
    ASSERT_TRUE(shows("reason", "Recovered"));
    EXPECT_TRUE(says("Errors found"));
    EXPECT_LT(window_->palette().color(QPalette::Window).lightness(), 128);
    screenshot("recovered");
    click("Options");
    screenshot("options", &find<OptionsDialog>());
    click("Copy as command line");
    EXPECT_TRUE(contains(QApplication::clipboard()->text().toStdString(),
                         "--preset thorough --size 80% --max-temp 83 --stop-on-error"));

    window_.reset();
    QSettings(qs(textOf(scratch_.folder / "vramscope/settings.ini")), QSettings::IniFormat)
        .setValue("max_temperature", "81 C");
    open();
    EXPECT_EQ(find<QSpinBox>("max_temperature").value(), 81);
    EXPECT_TRUE(QTest::qWaitFor([&] { return find<TableView>("Earlier runs").model()->rowCount() == 1; }, 60000));
    EXPECT_TRUE(shows("headline", "Ready"));
}

TEST_F(Window, TwoHundredRapidCyclesEachEndTheirJournal) {
    for (int cycle = 0; cycle < 200; ++cycle) {
        if (cycle % 10 == 0)
            open();
        start("quick", "1M");
        QTest::qWait(cycle % 20 == 0 ? 600 : cycle % 7 * 5);
        // Every tenth run is still going when its window closes.
        if (cycle % 10 == 9) {
            window_->close();
            answerYes();
        } else {
            click("start");
        }
    }
    window_.reset();
    const auto journals = journalsIn(historyFolder());
    EXPECT_EQ(journals.size(), 200U);
    for (const auto& journal : journals)
        EXPECT_EQ(readJournal(journal).at(0).end.ending, Ending::Stopped);
}

} // namespace vrs

int main(int argc, char** argv) {
    vrs::serveIfWorker(argc, argv);
    // The tests find things by their English names.
    qputenv("LANGUAGE", "en");
    testing::InitGoogleTest(&argc, argv);
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    const QApplication application(argc, argv);
    return RUN_ALL_TESTS();
}
