// What overclockers, sellers and repairers do in the window.
#include "window_fixture.h"

#include "journal/journal_codec.h"
#include "tune_page.h"

#include <QFileInfo>
#include <QInputDialog>
#include <QTextBrowser>

namespace vrs {

TEST_F(Window, AnOverclockerFindsTheBestClockAndConfirmsIt) {
    qputenv("BAD_POSE_AS_GPU", "1");
    qputenv("BAD_NAME", "GeForce");
    qputenv("BAD_CLAIMED_MIB", "8");
    qputenv("LD_LIBRARY_PATH", QFileInfo(DRIVER_LAYER).path().toUtf8());
    qputenv("FAKE_CLOCK_FILE", textOf(scratch_.put("clock", "1501")).c_str());
    // Tune has no test of the link.
    qputenv("BAD_UPLOAD_EVERY", "2");
    misbehave("BAD_SPOIL_FROM", "link");
    open();
    ASSERT_TRUE(QTest::qWaitFor(
        [&] {
            return std::ranges::count(window_->findChildren<QLabel*>("fact"), QString("1501 MHz"), &QLabel::text) == 1;
        },
        60000));
    screenshot("card");
    turnTo(TunePlace);
    screenshot("tune-idle");
    click("start");
    EXPECT_TRUE(shows("action", "Wait."));
    ASSERT_TRUE(hasRows("Steps", 1));
    EXPECT_TRUE(shows("action", "Now raise"));
    scratch_.put("clock", "21000");
    ASSERT_TRUE(hasRows("Steps", 2));
    EXPECT_TRUE(shows("headline", "The best clean setting is 1501 MHz"));
    EXPECT_FALSE(find<QPushButton>("Mark a step").isVisible());
    screenshot("tune");
    click("Compact view");
    EXPECT_TRUE(find<QWidget>("compact").windowFlags().testFlag(Qt::WindowStaysOnTopHint));
    screenshot("compact", &find<QWidget>("compact"));
    EXPECT_FALSE(find<QPushButton>("confirm").isVisible());
    scratch_.put("clock", "1501");
    click("confirm");
    ASSERT_TRUE(says("Testing"));
    ASSERT_TRUE(QTest::qWaitFor([&] { return find<TestPage>().isVisible(); }, 60000));
    EXPECT_FALSE(find<QWidget>("compact").isVisible());
    EXPECT_EQ(readJournal(journalsIn(historyFolder()).at(1)).at(0).start.plan.preset, "standard");
    turnTo(TunePlace);
    EXPECT_TRUE(says("Testing: errors found"));
    EXPECT_TRUE(shows("headline", "A test is running on the Test page"));
    screenshot("tune-beside-a-test");
    click("start");
    EXPECT_TRUE(shows("headline", "Do not use these clocks"));
    screenshot("tune-withdrawn");
    EXPECT_FALSE(find<QPushButton>("confirm").isVisible());
    const auto report = htmlReport(find<TunePage>().records());
    EXPECT_TRUE(contains(report, "Do not use these clocks"));
    EXPECT_FALSE(contains(report, "Stay at"));
    open();
    turnTo(HistoryPlace);
    const auto* history = find<TableView>("Earlier runs").model();
    EXPECT_TRUE(
        QTest::qWaitFor([&] { return history->index(1, 2).data().toString().startsWith("Do not use"); }, 60000));
    emit find<HistoryPage>().openRequested(journalsIn(historyFolder()).at(0));
    EXPECT_TRUE(shows("headline", "Do not use these clocks"));
}

TEST_F(Window, WithoutAClockSensorAButtonMarksAStep) {
    qputenv("BAD_CLAIMED_MIB", "8");
    open();
    turnTo(TunePlace);
    click("start");
    ASSERT_TRUE(hasRows("Steps", 1));
    EXPECT_TRUE(shows("action", "click Mark a step"));
    find<QLineEdit>("label").setText("+500");
    click("Mark a step");
    ASSERT_TRUE(hasRows("Steps", 2));
    EXPECT_EQ(find<TableView>("Steps").model()->index(1, 0).data().toString(), "+500");
    screenshot("tune-by-steps");
}

TEST_F(Window, AfterReseatingACardOneClickTestsAgainAndCompares) {
    qputenv("BAD_UPLOAD_EVERY", "2");
    misbehave("BAD_SPOIL_FROM", "link");
    open();
    choose("custom", "4");
    find<QLineEdit>("duration").setText("1 s");
    find<TestsTab>().tick({"hashed", "link"});
    click("start");
    ASSERT_TRUE(says("Errors found"));
    EXPECT_TRUE(shows("action", "Reseat"));
    screenshot("reseat");
    qunsetenv("BAD_UPLOAD_EVERY");
    click("Test again");
    ASSERT_TRUE(shows("headline", "The errors are gone"));
    screenshot("cured");
    click("Before and after");
    ASSERT_TRUE(QTest::qWaitFor([&] { return window_->findChild<QDialog*>("comparison") != nullptr; }, 90000));
    EXPECT_EQ(find<QDialog>("comparison").findChild<QLabel*>("headline")->text(), "The errors are gone");
    screenshot("mended", &find<QDialog>("comparison"));
    EXPECT_TRUE(saved("sheet.pdf", "Save as PDF").starts_with("%PDF"));
}

TEST_F(Window, AfterACrashOneClickAndAWarningLeadToTheLoads) {
    misbehave("BAD_ABORT_FROM", "hashed:2");
    open();
    startShortRun();
    ASSERT_TRUE(says("Device or driver failed"));
    const auto journals = journalsIn(scratch_.folder / "vramscope/journals");
    click("Find why it crashes");
    EXPECT_TRUE(find<QMessageBox>().text().contains("Save your work"));
    EXPECT_EQ(journalsIn(scratch_.folder / "vramscope/journals"), journals) << "It must wait for the answer.";
    screenshot("crash-warning", &find<QMessageBox>());
    qputenv("BAD_ABORT_FROM", "link:2");
    for (auto* button : find<QMessageBox>().buttons())
        if (button->text() == "&Start")
            button->click();
    ASSERT_TRUE(shows("reason", "The load at that moment: the link."));
    EXPECT_TRUE(find<RunPage>().records().at(0).start.plan.findsCrashes());
}

TEST_F(Window, ASellerSharesAResultWithoutTheComputersName) {
    open();
    ASSERT_TRUE(shows("headline", "Ready"));
    startShortRun();
    ASSERT_TRUE(says("Partial pass"));
    EXPECT_EQ(find<QComboBox>("size").currentText(), "1 MiB");
    EXPECT_TRUE(contains(saved("open.json"), '"' + hostName() + '"'));
    EXPECT_TRUE(find<QPushButton>("Open it").isVisible());
    click("Share");
    find<QCheckBox>("Leave out").click();
    click("Save for another");
    EXPECT_FALSE(contains(saved("sent.jsonl", ""), hostName()));
    EXPECT_EQ(assess(readJournal(scratch_.folder / "sent.jsonl").at(0)).verdict, Verdict::Pass);
    EXPECT_TRUE(contains(saved("private.json"), R"("host": "")"));
    share("Copy picture");
    EXPECT_EQ(QApplication::clipboard()->image().width(), 1200);
    share("Save picture");
    EXPECT_EQ(QImage::fromData(QByteArray::fromStdString(saved("r.png", ""))).height(), 630);
    open();
    EXPECT_TRUE(shows("action", R"(The size is set to "1 MiB")"));

    // The buyer has the same model in the same slot.
    emit find<HistoryPage>().openRequested(scratch_.folder / "sent.jsonl");
    ASSERT_TRUE(shows("headline", "Someone else's result: Partial pass"));
    EXPECT_EQ(find<DevicePicker>().currentIndex(), -1);
    // Nothing shows that the card of the earlier pass is still in it.
    find<QLineEdit>("duration").setText("1 s");
    click("Test my card and compare");
    ASSERT_TRUE(QTest::qWaitFor([&] { return window_->findChild<QDialog*>("comparison") != nullptr; }, 60000));
    EXPECT_EQ(find<QDialog>("comparison").windowTitle(), "Their result and your card");
}

TEST_F(Window, ABuyerWithTwoCardsComparesTheOneOfTheSellersModel) {
    qputenv("POCL_DEVICES", "basic pthread");
    open();
    auto& picker = find<DevicePicker>();
    ASSERT_TRUE(QTest::qWaitFor([&] { return !picker.chosen().empty(); }, 60000));
    const auto& devices = find<TestPage>().devices().devices;
    const auto other = devices.at(devices.at(0) == picker.chosen().at(0) ? 1 : 0);
    auto records = readJournal(fs::path(SOURCE_FOLDER) / "tests/fixtures/healthy-h200.jsonl");
    records.at(0).start.device.name = other.name;
    emit find<HistoryPage>().openRequested(scratch_.put("sent.jsonl", encodeSnapshots(records)));
    ASSERT_TRUE(shows("headline", "Someone else's result"));
    EXPECT_EQ(picker.chosen().at(0).name, other.name);
}

TEST_F(Window, AFileFromAComputerOfTheSameNameIsStillSomeoneElses) {
    auto records = readJournal(fs::path(SOURCE_FOLDER) / "tests/fixtures/healthy-h200.jsonl");
    records.at(0).start.host = hostName();
    open();
    emit find<HistoryPage>().openRequested(scratch_.put("sent.jsonl", encodeSnapshots(records)));
    EXPECT_TRUE(shows("headline", "Someone else's result"));
}

TEST_F(Window, ARepairerAnnotatesComparesSearchesAndPrunes) {
    // The older result has the later name.
    scratch_.put("vramscope/journals/z.jsonl", fixture("journal-1.jsonl"));
    open();
    startShortRun();
    ASSERT_TRUE(says("Partial pass"));
    click("Note");
    find<QInputDialog>().setTextValue("Chip 3 reballed\n\nNew pads\n");
    find<QInputDialog>().accept();
    EXPECT_TRUE(shows("reason", "Note: Chip 3 reballed · New pads"));
    turnTo(HistoryPlace);
    auto& history = find<TableView>("Earlier runs");
    ASSERT_TRUE(
        QTest::qWaitFor([&] { return history.model()->index(0, 3).data() == "Chip 3 reballed · New pads"; }, 60000));
    history.selectAll();
    screenshot("history");
    click("Compare two");
    ASSERT_TRUE(QTest::qWaitFor([&] { return window_->findChild<QDialog*>("comparison") != nullptr; }, 60000));
    const auto sheet = saved("sheet.html", "Save as PDF");
    EXPECT_TRUE(contains(sheet, "not the same card"));
    EXPECT_LT(sheet.find("<b>Errors found</b>"), sheet.find("<b>Partial pass</b>"));
    EXPECT_TRUE(contains(sheet, "Note: ") && contains(sheet, "Chip 3 reballed"));
    find<QLineEdit>("Search").setText("REBALLED");
    ASSERT_TRUE(hasRows("Earlier runs", 1));
    history.selectAll();
    click("Delete");
    answerYes();
    ASSERT_TRUE(hasRows("Earlier runs", 0));
    EXPECT_EQ(journalsIn(historyFolder()), std::vector{historyFolder() / "z.jsonl"});
}

TEST_F(Window, TheKeyboardStartsStopsAndOpensTheGuide) {
    open();
    ASSERT_TRUE(shows("headline", "Ready"));
    window_->activateWindow();
    ASSERT_TRUE(QTest::qWaitForWindowActive(window_.get()));
    find<QComboBox>("size").setCurrentText("1M");
    QTest::keyClick(&find<QComboBox>("size"), Qt::Key_Return);
    ASSERT_TRUE(says("Testing"));
    EXPECT_FALSE(find<QSpinBox>("max_temperature").isEnabled());
    QTest::keyClick(window_.get(), Qt::Key_Escape);
    EXPECT_EQ(find<QMessageBox>().defaultButton(), find<QMessageBox>().button(QMessageBox::Cancel));
    answerYes();
    ASSERT_TRUE(says("Incomplete"));
    EXPECT_TRUE(find<QSpinBox>("max_temperature").isEnabled());
    QTest::keyClick(window_.get(), Qt::Key_F1);
    EXPECT_TRUE(find<QTextBrowser>().toPlainText().contains("Run a test"));
    EXPECT_FALSE(find<QTextBrowser>().toPlainText().contains(QRegularExpression(R"([|#`]|\*\*)")));
    screenshot("guide", &find<QTextBrowser>());
    find<QTextBrowser>().activateWindow();
    ASSERT_TRUE(QTest::qWaitFor([&] { return QApplication::activeWindow() == &find<QTextBrowser>(); }));
    QTest::keyClick(&find<QTextBrowser>(), Qt::Key_Escape);
    EXPECT_TRUE(QTest::qWaitFor([&] { return window_->findChild<QTextBrowser*>() == nullptr; }));
    find<QAction>("Save a bug report").trigger();
    EXPECT_TRUE(contains(saved("bug.json", ""), R"("verdict": "incomplete")"));
    window_->resize(990, 660);
    window_->close();
    open();
    EXPECT_EQ(window_->width(), 990);
}

} // namespace vrs
