#include "main_window.h"

#include "base/text.h"
#include "guide.h"
#include "language.h"
#include "report/system_details.h"
#include "result_dialogs.h"
#include "system/host.h"

#include <QBoxLayout>
#include <QCloseEvent>
#include <QMenu>
#include <QMessageBox>
#include <QPushButton>
#include <QScreen>
#include <QShortcut>
#include <QStackedWidget>
#include <QTabBar>
#include <utility>

namespace vrs {
namespace {

// Widgets take their texts as they are made, so the language comes before the first of them.
QSettings& speakingItsLanguage(QSettings& settings) {
    installLanguage(settings.value("language").toString());
    return settings;
}

} // namespace

MainWindow::MainWindow()
    : settings_(qs(textOf(dataFolder() / "settings.ini")), QSettings::IniFormat),
      options_(new OptionsDialog(speakingItsLanguage(settings_), this)),
      test_(new TestPage({settings_, controller_, *options_})),
      tune_(new TunePage({settings_, controller_, *options_})),
      history_(new HistoryPage({settings_, controller_, *options_})), runPage_(test_), places_(new QTabBar) {
    if (!settings_.contains("format"))
        settings_.setValue("format", 1);
    auto* pages = new QStackedWidget;
    for (auto* page : std::initializer_list<QWidget*>{test_, tune_, history_})
        pages->addWidget(page);
    setMenuWidget(buildHeader());
    setCentralWidget(pages);
    connect(places_, &QTabBar::currentChanged, this, [this, pages](int place) {
        if (auto* page = qobject_cast<RunPage*>(pages->widget(place)))
            runPage_ = page;
        pages->setCurrentIndex(place);
    });
    connectPages();

    resize(QSize(1060, 690).boundedTo(screen()->availableSize() - QSize(20, 32)));
    restoreGeometry(settings_.value("geometry").toByteArray());
    refreshDevices();
    controller_.refreshHistory();
}

QWidget* MainWindow::buildHeader() {
    auto* header = new QWidget;
    header->setBackgroundRole(QPalette::Base);
    header->setAutoFillBackground(true);
    places_->setObjectName("places");
    places_->setAccessibleName(tr("Places"));
    places_->setUsesScrollButtons(false);
    for (const auto& name : {tr("&Test"), tr("T&une"), tr("Histor&y")})
        places_->addTab(name);
    auto* options = new QPushButton(tr("&Options"));
    auto* help = new QPushButton(tr("&Help"));
    connect(options, &QPushButton::clicked, options_, &QDialog::show);
    connect(help, &QPushButton::clicked, this,
            [help, menu = buildHelpMenu()] { menu->popup(help->mapToGlobal(help->rect().bottomLeft())); });
    auto* row = new QHBoxLayout(header);
    row->setContentsMargins(18, 4, 10, 0);
    row->addWidget(plainLabel("VRAMscope", 1.2, true));
    row->addSpacing(10);
    row->addWidget(places_, 0, Qt::AlignBottom);
    row->addStretch();
    for (auto* button : {options, help}) {
        button->setFlat(true);
        row->addWidget(button);
    }
    return header;
}

QMenu* MainWindow::buildHelpMenu() {
    auto* help = new QMenu(this);
    addAction(help->addAction(tr("&Guide"), QKeySequence(Qt::Key_F1), this, [this] { showGuide(this); }));
    auto* faults = help->addMenu(tr("&Show me a faulty card"));
    connect(help, &QMenu::aboutToShow, this, [this, faults] { faults->setEnabled(!controller_.running()); });
    for (const auto& [id, name] : {std::pair("fixed-cells", tr("Broken memory")),
                                   {"dead-channel", tr("A dead memory chip")},
                                   {"byte-lane", tr("A bad solder joint")},
                                   {"random-flips", tr("Too high a memory clock")},
                                   {"warm-up", tr("A card that fails when warm")},
                                   {"mirrored-capacity", tr("A fake memory size")},
                                   {"arithmetic", tr("A faulty core")},
                                   {"link", tr("A bad riser or slot")}})
        faults
            ->addAction(name, this,
                        [this, fault = id] {
                            places_->setCurrentIndex(0);
                            test_->demonstrate(fault);
                        })
            ->setObjectName(id);
    help->addAction(tr("Save a &bug report…"), this, [this] {
        messages().save("VRAMscope-bug-report",
                        {{tr("Bug report, with no serial number or computer name (*.json)"), "json",
                          [this] { return bugReport(test_->devices(), runPage_->records()); }}});
    });
    help->addAction(tr("&About VRAMscope"), this, [this] {
        QMessageBox::about(
            this, tr("About VRAMscope"),
            tr("VRAMscope %1 tests a graphics card's memory. It never changes a card's settings.\n\nIt is "
               "free software under the GNU GPL, version 3 or later, and comes with no warranty. It uses "
               "Qt and QCustomPlot.")
                .arg(productVersion()));
    });
    return help;
}

void MainWindow::connectPages() {
    for (auto* page : std::initializer_list<RunPage*>{test_, tune_}) {
        connect(page, &RunPage::refreshRequested, this, &MainWindow::refreshDevices);
        // The taskbar shows how things stand.
        connect(page, &RunPage::titleChanged, this, [this] {
            const auto title = runPage_->title();
            setWindowTitle(title.isEmpty() ? "VRAMscope" : title + " - VRAMscope");
        });
    }
    // With twin cards, a user could otherwise raise the clock of one while Tune measures the other.
    connect(test_->picker, &DevicePicker::pickedByUser, this, [this] {
        if (test_->picker->chosen().size() == 1)
            tune_->picker->pick(test_->picker->chosen());
    });
    connect(tune_, &TunePage::standardRequested, this, [this](double tunedUpMegahertz) {
        places_->setCurrentIndex(0);
        test_->startStandard(tune_->picker->chosen(), tunedUpMegahertz);
    });
    connect(history_, &HistoryPage::openRequested, this,
            [this](const fs::path& journal) { open(journal, tr("From %1, on %2.")); });
    connect(history_, &HistoryPage::repeatRequested, this, [this](const fs::path& journal) {
        controller_.read(journal,
                         [this](const Records& records) { turnTo(records.front().start.plan).repeat(records); });
    });
    connect(options_, &OptionsDialog::commandLineRequested, this, [this] { runPage_->copyCommandLine(); });
    connect(&controller_, &Controller::recordsChanged, this, [this] { options_->setRunning(controller_.running()); });
    connect(&controller_, &Controller::historyListed, this, &MainWindow::recoverInterruptedRun);
    connect(&controller_, &Controller::finished, &controller_, &Controller::refreshHistory);
    connect(&controller_, &Controller::problem, this,
            [this](const QString& text) { messages().tell(Tone::Bad, text); });
    connect(new QShortcut(QKeySequence::Open, this), &QShortcut::activated, history_, &HistoryPage::askForFile);
    connect(new QShortcut(Qt::CTRL | Qt::Key_Q, this), &QShortcut::activated, this, &QWidget::close);
    connect(new QShortcut(Qt::Key_Escape, this), &QShortcut::activated, this, [this] {
        if (controller_.running())
            askFirst(this, tr("Stop the test?"), [this] { controller_.stop(); });
    });
}

MessageLine& MainWindow::messages() const {
    return *(history_->isVisible() ? history_->messages : runPage_->messages);
}

void MainWindow::closeEvent(QCloseEvent* event) {
    settings_.setValue("geometry", saveGeometry());
    if (!controller_.running() || mayClose_)
        return controller_.stop();
    event->ignore();
    askFirst(this, tr("A test is running. Stop it and quit?"), [this] {
        mayClose_ = true;
        close();
    });
}

void MainWindow::refreshDevices() {
    test_->lookForDevices();
    tune_->lookForDevices();
    controller_.refreshDevices();
}

RunPage& MainWindow::turnTo(const Plan& plan) {
    places_->setCurrentIndex(plan.tunes() ? 1 : 0);
    return *runPage_;
}

void MainWindow::open(const fs::path& journal, const QString& origin) {
    controller_.read(journal, [this, journal, origin](const Records& records) {
        if (controller_.running())
            messages().tell(Tone::Neutral, tr("A result can be opened once the test has ended."));
        else
            turnTo(records.front().start.plan).showStored(records, journal, origin);
    });
}

void MainWindow::recoverInterruptedRun(const std::vector<HistoryEntry>& entries) {
    const auto interrupted =
        std::ranges::find_if(entries, [](const HistoryEntry& e) { return e.interrupted && !e.foreign; });
    if (std::exchange(lookedForInterruptedRun_, true) || interrupted == entries.end() || !runPage_->records().empty())
        return;
    if (const auto name = qs(textOf(interrupted->journal.filename())); name > settings_.value("recovered").toString()) {
        settings_.setValue("recovered", name);
        open(interrupted->journal, tr("Recovered from %1, on %2."));
    }
}

} // namespace vrs
