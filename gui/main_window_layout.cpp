// The window's widgets, menus and wiring. What it does is in main_window.cpp.
#include "main_window.h"

#include "base/text.h"
#include "journal/history.h"
#include "memtests/fault.h"
#include "report_saving.h"
#include "system/host.h"

#include <QApplication>
#include <QClipboard>
#include <QFileDialog>
#include <QGridLayout>
#include <QLineEdit>
#include <QMenuBar>
#include <QMessageBox>
#include <QPushButton>
#include <QScreen>
#include <QStackedWidget>
#include <QToolButton>

namespace vrs {

MainWindow::MainWindow()
    : settings_(qs(textOf(dataFolder() / "settings.ini")), QSettings::IniFormat), details_(new DetailsTabs(settings_)) {
    if (!settings_.contains("format"))
        settings_.setValue("format", 1);
    runTabs_->setAccessibleName(tr("Devices in this run"));
    runTabs_->setExpanding(false);
    runTabs_->setDrawBase(false);
    runTabs_->setElideMode(Qt::ElideLeft);
    pages_ = new QStackedWidget;
    pages_->addWidget(buildOverview());
    pages_->addWidget(details_);
    pages_->addWidget(focusView_);

    setCentralWidget(new QWidget);
    auto* layout = new QVBoxLayout(centralWidget());
    layout->setContentsMargins(14, 8, 14, 10);
    layout->setSpacing(10);
    layout->addLayout(buildControls());
    layout->addWidget(runTabs_);
    layout->addWidget(result_);
    layout->addWidget(pages_, 1);
    layout->addLayout(buildFooter());
    buildMenus();
    connectParts();

    resize(QSize(1000, 680).boundedTo(screen()->availableSize() - QSize(20, 40)));
    showDetails_->setChecked(settings_.value("details", false).toBool());
    refreshDevices();
    controller_.refreshHistory();
}

QLayout* MainWindow::buildControls() {
    for (const auto& preset : presets())
        preset_->addItem(qs(say(preset.name)), preset.id);
    const int remembered = preset_->findData(settings_.value("preset"));
    preset_->setCurrentIndex(remembered >= 0 ? remembered : preset_->findData("standard"));
    preset_->setObjectName("preset");
    preset_->setAccessibleName(tr("Length of the test"));

    size_->setObjectName("size");
    size_->setAccessibleName(tr("Memory to test"));
    size_->setEditable(true);
    size_->setInsertPolicy(QComboBox::NoInsert);
    size_->setCompleter(nullptr);
    size_->addItem(tr("Automatic"), "auto");
    size_->addItem(tr("Maximum"), "max");
    for (const auto* example : {"80%", "4 GiB", "1 GiB"})
        size_->addItem(example, example);
    size_->setToolTip(tr("Automatic tests all free memory, less a reserve for the desktop. You can also type a size, "
                         "such as 8G or 80%."));
    const auto size = settings_.value("size", "auto");
    size_->setCurrentText(size_->findData(size) >= 0 ? size_->itemText(size_->findData(size)) : size.toString());

    refresh_ = new QPushButton(tr("Refresh"));
    refresh_->setShortcut(QKeySequence::Refresh);
    refresh_->setToolTip(tr("Looks for devices again (F5)."));
    start_ = new QPushButton;
    start_->setObjectName("start");
    start_->setDefault(true);
    start_->setMinimumWidth(120);
    start_->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Expanding);
    start_->setFont(QFont(font().family(), font().pointSize() * 5 / 4, QFont::Bold));

    auto* grid = new QGridLayout;
    grid->setVerticalSpacing(2);
    const auto addColumn = [&](const QString& caption, QWidget* control) {
        auto* label = new QLabel(caption);
        label->setBuddy(control);
        const int column = grid->count() / 2;
        grid->addWidget(label, 0, column);
        grid->addWidget(control, 1, column);
    };
    addColumn(tr("&Graphics card"), picker_);
    addColumn({}, refresh_);
    addColumn(tr("Le&ngth"), preset_);
    addColumn(tr("Memory si&ze"), size_);
    grid->addWidget(start_, 0, 4, 2, 1);
    grid->setColumnStretch(0, 1);
    return grid;
}

QWidget* MainWindow::buildOverview() {
    auto* overview = new QWidget;
    auto* layout = new QHBoxLayout(overview);
    layout->setContentsMargins({});
    layout->addWidget(errorsChart_ = new ChartView(tr("Errors per iteration"), false));
    layout->addWidget(bandwidthChart_ = new ChartView(tr("Bandwidth over time"), false));
    layout->addWidget(partsChart_ = new ChartView(tr("Failing places by part of the memory"), false));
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
    footer->addWidget(message_, 1);
    footer->addWidget(focus_ = new QPushButton(tr("Foc&us")));
    focus_->setToolTip(tr("For repairs: tests only the failing part, over and over, and shows errors per second."));
    footer->addWidget(copy_ = new QPushButton(tr("&Copy summary")));
    footer->addWidget(save_ = new QPushButton(tr("Sa&ve report…")));
    return footer;
}

void MainWindow::buildMenus() {
    auto* file = menuBar()->addMenu(tr("&File"));
    idleActions_ << file->addAction(tr("&Open a journal…"), QKeySequence::Open, this, [this] {
        auto* dialog = new QFileDialog(this, tr("Open a journal"), qs(textOf(historyFolder())),
                                       tr("Journals (*.jsonl);;All files (*)"));
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        dialog->setFileMode(QFileDialog::ExistingFile);
        connect(dialog, &QFileDialog::fileSelected, this,
                [this](const QString& path) { open(pathOf(path.toStdString())); });
        dialog->open();
    });
    file->addAction(tr("&Save report…"), QKeySequence::Save, save_, &QPushButton::click);
    file->addAction(tr("&Quit"), QKeySequence(Qt::CTRL | Qt::Key_Q), this, &QWidget::close);

    auto* help = menuBar()->addMenu(tr("&Help"));
    auto* faults = help->addMenu(tr("&Show me a faulty card"));
    idleActions_ << faults->menuAction();
    auto* rare = new QMenu(tr("Faults of &one or two words"), this);
    for (const auto& kind : faultKinds())
        (kind.fault >= Fault::FixedCells ? faults : rare)
            ->addAction(qs(say(kind.description)), this, [this, id = kind.id] { simulate(id); })
            ->setObjectName(kind.id);
    faults->addMenu(rare);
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
    connect(&controller_, &Controller::finished, &controller_, &Controller::refreshHistory);

    connect(refresh_, &QPushButton::clicked, this, &MainWindow::refreshDevices);
    connect(start_, &QPushButton::clicked, this,
            [this] { controller_.running() ? controller_.stop() : start(nullptr); });
    connect(picker_, &DevicePicker::choiceChanged, this, &MainWindow::showRecords);
    connect(runTabs_, &QTabBar::currentChanged, this, &MainWindow::showRecords);
    const auto tickPreset = [this] {
        details_->tests->tick(planFor(preset_->currentData().toString().toStdString()).tests);
    };
    tickPreset();
    connect(preset_, &QComboBox::currentIndexChanged, this, tickPreset);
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
    connect(copy_, &QPushButton::clicked, this, [this] {
        QStringList summaries;
        for (const auto& record : records_)
            summaries << qs(summaryText(record));
        QApplication::clipboard()->setText(summaries.join('\n'));
        tell(Tone::Neutral, tr("The summary is on the clipboard."));
    });
    connect(save_, &QPushButton::clicked, this, [this] {
        ReportSaving::ask(this, settings_, records_,
                          [this](bool saved, const QString& text) { tell(saved ? Tone::Neutral : Tone::Bad, text); });
    });

    connect(details_->tests, &TestsTab::loopRequested, this, [this](const std::string& test) {
        start([&](Plan& plan) {
            plan.preset = "until-stopped";
            plan.tests = {test};
            plan.iterations = 0;
            plan.durationSeconds = 0;
            plan.holdSeconds = findPreset(plan.preset).holdSeconds;
        });
    });
    connect(details_->history, &HistoryTab::openRequested, this, [this](const fs::path& journal) { open(journal); });
    connect(details_->history, &HistoryTab::repeatRequested, this, [this](const fs::path& journal) {
        controller_.read({journal}, [this](const Records& records) { repeat(records); });
    });
    connect(details_->history, &HistoryTab::compareRequested, this, [this](const std::vector<fs::path>& journals) {
        controller_.read(journals, [this](const Records& records) { details_->history->showComparison(records); });
    });
    connect(&controller_, &Controller::problem, this, [this](const QString& text) { tell(Tone::Bad, text); });
    connect(details_->options, &OptionsDialog::commandLineRequested, this, [this] {
        withPlan(nullptr, [this](const Plan& plan) {
            QApplication::clipboard()->setText(qs(commandLine(plan, picker_->chosen())));
            tell(Tone::Neutral, tr("The command line is on the clipboard."));
        });
    });
}

} // namespace vrs
