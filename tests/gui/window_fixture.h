// Drives the real window, with real kernels. With VRAMSCOPE_SCREENSHOTS set to a folder, it saves each state there.
#pragma once

#include "helpers.h"
#include "journal/history.h"
#include "main_window.h"
#include "supervisor/worker.h"
#include "system/host.h"

#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QFileDialog>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QMessageBox>
#include <QProcessEnvironment>
#include <QPushButton>
#include <QSpinBox>
#include <QStackedWidget>
#include <QTabBar>
#include <QTest>

namespace vrs {

class Window : public testing::Test {
protected:
    Window() {
        qputenv("XDG_DATA_HOME", textOf(scratch_.folder).c_str());
        qputenv("OPENCL_LAYERS", DRIVER_LAYER);
    }

    // A driver that one test made misbehave must not meet the next test in the same process.
    void TearDown() override {
        window_.reset();
        for (const auto& name : QProcessEnvironment::systemEnvironment().keys())
            qunsetenv(qPrintable(name));
        for (const auto& name : environment_.keys())
            qputenv(qPrintable(name), environment_.value(name).toLocal8Bit());
    }

    /// The stand-in driver must be preloaded to learn the stages of a run.
    static void misbehave(const char* setting, const char* stage) {
        qputenv("LD_PRELOAD", DRIVER_LAYER);
        qputenv(setting, stage);
    }

    void open() {
        window_.reset();
        window_ = std::make_unique<MainWindow>();
        window_->show();
        ASSERT_TRUE(QTest::qWaitForWindowExposed(window_.get()));
    }

    template <typename Widget>
    Widget& find(const QString& name = {}) {
        auto widgets = window_->findChildren<Widget*>();
        // Test and Tune have parts of the same names, so the page on show comes first.
        const auto* page = static_cast<QStackedWidget*>(window_->centralWidget())->currentWidget();
        if constexpr (std::is_base_of_v<QWidget, Widget>)
            std::ranges::stable_sort(widgets, std::greater(),
                                     [&](const Widget* widget) { return page->isAncestorOf(widget); });
        for (auto* widget : widgets)
            if (name.isEmpty() || widget->objectName() == name || widget->property("accessibleName") == name ||
                widget->property("text").toString().remove('&').startsWith(name))
                return *widget;
        throw std::runtime_error("The window has no " + name.toStdString());
    }

    void click(const QString& name) {
        auto& button = find<QAbstractButton>(name);
        ASSERT_TRUE(QTest::qWaitFor([&] { return button.isEnabled() && button.isVisible(); }, 60000))
            << name.toStdString();
        QTest::mouseClick(&button, Qt::LeftButton);
    }

    testing::AssertionResult shows(const QString& label, const QString& text) {
        const bool shown = QTest::qWaitFor([&] { return find<QLabel>(label).text().contains(text); }, 240000);
        return testing::AssertionResult(shown) << "It shows: " << find<QLabel>(label).text().toStdString();
    }

    /// The title holds the verdict's name.
    testing::AssertionResult says(const QString& verdict) {
        const bool said = QTest::qWaitFor([&] { return window_->windowTitle().contains(verdict); }, 90000);
        return testing::AssertionResult(said) << "It says: " << window_->windowTitle().toStdString();
    }

    testing::AssertionResult hasRows(const QString& table, int rows) {
        return testing::AssertionResult(
            QTest::qWaitFor([&] { return find<TableView>(table).model()->rowCount() == rows; }, 60000));
    }

    void answerYes() {
        find<QMessageBox>().button(QMessageBox::Yes)->click();
        QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }

    void choose(const char* preset, const char* size) {
        ASSERT_TRUE(QTest::qWaitFor([&] { return find<QComboBox>("size").isEnabled(); }, 60000));
        find<QComboBox>("preset").setCurrentIndex(find<QComboBox>("preset").findData(preset));
        find<QComboBox>("size").lineEdit()->selectAll();
        QTest::keyClicks(&find<QComboBox>("size"), size);
    }

    void start(const char* preset, const char* size) {
        choose(preset, size);
        click("start");
    }

    /// The quickest way to a whole run: one memory test, for one second.
    void startShortRun() {
        choose("custom", "1");
        find<QLineEdit>("duration").setText("1 s");
        find<TestsTab>().tick({"hashed"});
        click("start");
    }

    std::string saved(const std::string& name, const char* button = "Save report") {
        if (*button != 0)
            click(button);
        const auto path = qs(textOf(scratch_.folder / pathOf(name)));
        find<QLineEdit>("fileNameEdit").setText(path);
        QTest::keyClick(&find<QLineEdit>("fileNameEdit"), Qt::Key_Return);
        EXPECT_TRUE(shows("message", QCoreApplication::translate("", "Saved %1").arg(path)));
        QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        return readSmallFile(scratch_.folder / pathOf(name));
    }

    static std::string fixture(const char* name) {
        return readSmallFile(fs::path(SOURCE_FOLDER) / "tests/fixtures" / name);
    }

    void storeInterruptedRun() {
        const auto journal = fixture("journal-1.jsonl");
        scratch_.put("vramscope/journals/20260101-000000.000-0.jsonl", journal.substr(0, journal.size() * 3 / 4));
    }

    void showTab(int index) {
        find<QAbstractButton>("details").setChecked(true);
        find<DetailsTabs>().setCurrentIndex(index);
    }

    enum Place { TestPlace, TunePlace, HistoryPlace };
    void turnTo(Place place) { find<QTabBar>("places").setCurrentIndex(place); }

    void share(const char* way) {
        click("Share");
        screenshot("share", &find<QDialog>("share"));
        click(way);
        QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }

    void screenshot(const QString& name, QWidget* widget = nullptr) {
        if (const auto folder = qEnvironmentVariable("VRAMSCOPE_SCREENSHOTS"); !folder.isEmpty()) {
            QTest::qWait(100);
            for (const auto theme : {Theme::Dark, Theme::Light}) {
                applyTheme(theme);
                QTest::qWait(100);
                (widget != nullptr ? widget : window_.get())
                    ->grab()
                    .save(folder + '/' + name + (theme == Theme::Dark ? "-dark.png" : ".png"));
            }
        }
    }

    Scratch scratch_;
    QProcessEnvironment environment_ = QProcessEnvironment::systemEnvironment();
    std::unique_ptr<MainWindow> window_;
};

} // namespace vrs
