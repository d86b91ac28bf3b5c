// The window's widgets, menus and wiring. What it does is in main_window.cpp.
#include "main_window.h"

#include "base/text.h"
#include "guide.h"
#include "journal/history.h"
#include "memtests/fault.h"
#include "report/system_details.h"
#include "report_saving.h"
#include "system/host.h"

#include <QApplication>
#include <QClipboard>
#include <QDesktopServices>
#include <QFileDialog>
#include <QGridLayout>
#include <QLineEdit>
#include <QMenuBar>
#include <QMessageBox>
#include <QPushButton>
#include <QScreen>
#include <QShortcut>
#include <QStackedWidget>
#include <QToolButton>
#include <QUrl>

namespace vrs {

MainWindow::MainWindow()
    : settings_(qs(textOf(dataFolder() / "settings.ini")), QSettings::IniFormat),
      options_(new OptionsDialog(settings_, this)), controls_(new PlanFields(settings_)),
      details_(new DetailsTabs(controller_)) {
    if (!settings_.contains("format"))
        settings_.setValue("format", 1);
    runTabs_->setAccessibleName(tr("Devices in this run"));
    runTabs_->setExpanding(false);
    runTabs_->setDrawBase(false);
    runTabs_->setElideMode(Qt::ElideLeft);
    pages_ = new QStackedWidget;
    for (auto* page :
         std::initializer_list<QWidget*>{cardView_, overview_ = buildOverview(), details_, focusView_, tuneView_})
        pages_->addWidget(page);

    setCentralWidget(new QWidget);
    auto* layout = new QVBoxLayout(centralWidget());
    layout->setContentsMargins(14, 8, 14, 10);
    layout->setSpacing(10);
    layout->addWidget(controls_);
    layout->addWidget(runTabs_);
    layout->addWidget(result_);
    layout->addWidget(pages_, 1);
    layout->addLayout(buildFooter());
    buildMenus();
    connectParts();

    resize(QSize(1040, 680).boundedTo(screen()->availableSize() - QSize(20, 40)));
    restoreGeometry(settings_.value("geometry").toByteArray());
    showDetails_->setChecked(settings_.value("details", false).toBool());
    refreshDevices();
    controller_.refreshHistory();
}

QWidget* MainWindow::buildOverview() {
    auto* overview = new QWidget;
    auto* layout = new QGridLayout(overview);
    layout->setContentsMargins({});
    layout->setSpacing(10);
    layout->addWidget(map_, 0, 0, 1, 2);
    layout->addWidget(errorsChart_ = new ChartView(tr("Errors per iteration"), false), 1, 0);
    layout->addWidget(bandwidthChart_ = new ChartView(tr("Bandwidth over time"), false), 1, 1);
    return overview;
}

QLayout* MainWindow::buildFooter() {
    showDetails_ = new QToolButton;
    showDetails_->setText(tr("&Details"));
    showDetails_->setCheckable(true);
    showDetails_->setArrowType(Qt::RightArrow);
    showDetails_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    message_->setObjectName("message");
    auto* footer = new QHBoxLayout;
    footer->addWidget(showDetails_);
    auto* options = new QPushButton(tr("Options…"));
    connect(options, &QPushButton::clicked, options_, &QDialog::show);
    footer->addWidget(options);
    footer->addWidget(message_, 1);
    footer->addWidget(openSaved_ = new QPushButton(tr("Open it")));
    openSaved_->hide();
    footer->addWidget(focus_ = new QPushButton(tr("Foc&us")));
    focus_->setToolTip(tr("For repairs: tests only the failing part, over and over, and shows errors per second."));
    footer->addWidget(share_ = new QPushButton(tr("Share")));
    share_->setMenu(buildShareMenu());
    footer->addWidget(save_ = new QPushButton(tr("Sa&ve report…")));
    return footer;
}

void MainWindow::buildMenus() {
    auto* file = menuBar()->addMenu(tr("&File"));
    idleActions_ << file->addAction(tr("&Open a saved result…"), QKeySequence::Open, this, [this] {
        auto* dialog = new QFileDialog(this, tr("Open a saved result"), qs(textOf(historyFolder())),
                                       tr("Saved results (*.jsonl);;All files (*)"));
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        dialog->setFileMode(QFileDialog::ExistingFile);
        connect(dialog, &QFileDialog::fileSelected, this,
                [this](const QString& path) { open(pathOf(path.toStdString())); });
        dialog->open();
    });
    file->addAction(tr("&Save report…"), QKeySequence::Save, save_, &QPushButton::click);
    note_ = file->addAction(tr("Add a &note…"), this, [this] { askForNote(journal_, records_.at(0).start.plan.note); });
    file->addAction(tr("&Quit"), QKeySequence(Qt::CTRL | Qt::Key_Q), this, &QWidget::close);

    auto* help = menuBar()->addMenu(tr("&Help"));
    help->addAction(tr("&Guide"), QKeySequence(Qt::Key_F1), this, [this] { showGuide(this); });
    auto* faults = help->addMenu(tr("&Show me a faulty card"));
    idleActions_ << faults->menuAction();
    auto* rare = new QMenu(tr("Faults of &one or two words"), this);
    for (const auto& kind : faultKinds())
        (kind.fault >= Fault::FixedCells ? faults : rare)
            ->addAction(qs(say(kind.description)), this, [this, id = kind.id] { simulate(id); })
            ->setObjectName(kind.id);
    faults->addMenu(rare);
    help->addAction(tr("&Copy system details"), this, [this] {
        QApplication::clipboard()->setText(qs(systemDetails(devices_)));
        tell(Tone::Neutral,
             tr("The details are on the clipboard, for a bug report. They hold no serial number or computer name."));
    });
    help->addAction(tr("&About VRAMscope"), this, [this] {
        QMessageBox::about(
            this, tr("About VRAMscope"),
            tr("VRAMscope %1 tests a graphics card's memory. It never changes a card's settings.\n\nIt is "
               "free software under the GNU GPL, version 3 or later, and comes with no warranty. It uses "
               "Qt and QCustomPlot.")
                .arg(productVersion()));
    });
}

void MainWindow::connectParts() {
    connect(&controller_, &Controller::devicesListed, this, &MainWindow::onDevices);
    connect(&controller_, &Controller::historyListed, this, &MainWindow::onHistory);
    connect(&controller_, &Controller::recordsChanged, this, &MainWindow::onRecords);
    connect(&controller_, &Controller::finished, this, &MainWindow::onFinished);
    connect(&controller_, &Controller::inspected, this, [this](const RunRecord& inspection) {
        if (inspection.start.device == inspection_.start.device)
            inspection_ = inspection;
        showRecords();
    });
    connect(controls_->refresh, &QPushButton::clicked, this, &MainWindow::refreshDevices);
    connect(controls_->start, &QPushButton::clicked, this,
            [this] { controller_.running() ? controller_.stop() : start(nullptr); });
    connect(new QShortcut(Qt::Key_Escape, this), &QShortcut::activated, &controller_, &Controller::stop);
    connect(controls_->picker, &DevicePicker::choiceChanged, this, &MainWindow::showRecords);
    connect(controls_->picker, &DevicePicker::pickedByUser, this, &MainWindow::onDevicePicked);
    connect(controls_, &PlanFields::sizeChanged, this, &MainWindow::showRecords);
    connect(runTabs_, &QTabBar::currentChanged, this, &MainWindow::showRecords);
    const auto tickPreset = [this] {
        details_->tests->tick(planFor(controls_->preset()).tests);
        updateControls();
    };
    tickPreset();
    connect(controls_, &PlanFields::presetChanged, this, tickPreset);
    connect(result_, &ResultPanel::evidenceRequested, this, [this] {
        details_->showEvidence();
        showDetails_->setChecked(true);
    });
    connect(map_, &MemoryMap::regionPicked, this, [this](std::uint64_t offset) {
        showDetails_->setChecked(true);
        details_->filterErrors(offset);
    });
    connect(tuneView_, &TunePage::markRequested, this, [this] { controller_.mark({}); });
    connect(tuneView_, &TunePage::confirmRequested, this, &MainWindow::confirmBestStep);
    connect(showDetails_, &QToolButton::toggled, this, [this](bool shown) {
        showDetails_->setArrowType(shown ? Qt::DownArrow : Qt::RightArrow);
        settings_.setValue("details", shown);
        showRecords();
    });

    connect(focus_, &QPushButton::clicked, this, [this] {
        showDetails_->setChecked(false);
        if (controller_.running())
            controller_.focus();
        else
            repeat({records_.at(runTabs_->currentIndex())}, true);
    });
    connect(save_, &QPushButton::clicked, this, [this] {
        save(ReportSaving::nameFor(records_.at(0)), ReportSaving::formatsOf([this] { return sharedRecords(); }));
    });
    connect(openSaved_, &QPushButton::clicked, this,
            [this] { QDesktopServices::openUrl(QUrl::fromLocalFile(savedFile_)); });
    connect(details_->tests, &TestsTab::loopRequested, this, [this](const std::string& test) {
        start([&](Plan& plan) {
            plan.preset = "until-stopped";
            plan.tests = {test};
            plan.iterations = 0;
            plan.durationSeconds = 0;
            plan.holdSeconds = findPreset(plan.preset).holdSeconds;
        });
    });
    connect(details_->history, &HistoryPage::openRequested, this, [this](const fs::path& journal) { open(journal); });
    connect(details_->history, &HistoryPage::repeatRequested, this, [this](const fs::path& journal) {
        controller_.read(journal, [this](const Records& records) { repeat(records); });
    });
    connect(details_->history, &HistoryPage::noteRequested, this, &MainWindow::askForNote);
    connect(details_->history, &HistoryPage::compareRequested, this,
            [this](const fs::path& earlier, const fs::path& later) {
                controller_.read(earlier, [this, later](const Records& before) {
                    controller_.read(later, [this, before](const Records& after) {
                        std::apply(std::bind_front(&MainWindow::compare, this), pairToCompare(before, after));
                    });
                });
            });
    connect(&controller_, &Controller::problem, this, [this](const QString& text) { tell(Tone::Bad, text); });
    connect(options_, &OptionsDialog::commandLineRequested, this, [this] {
        withPlan(nullptr, [this](const Plan& plan) {
            QApplication::clipboard()->setText(qs(commandLine(plan, controls_->picker->chosen())));
            tell(Tone::Neutral, tr("The command line is on the clipboard."));
        });
    });
}

} // namespace vrs
