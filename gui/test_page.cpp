#include "test_page.h"

#include "comparison_sheet.h"
#include "device/choice.h"
#include "device/reconcile.h"
#include "diagnosis/assessment.h"
#include "result_dialogs.h"
#include "wording/cards.h"
#include "wording/driver_advice.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QDateTime>
#include <QPushButton>
#include <QStackedWidget>
#include <chrono>
#include <utility>

namespace vrs {

TestPage::TestPage(const Services& lent)
    : RunPage(lent, false), plan_(new PlanFields(lent.settings)), views_(new QStackedWidget),
      cardsTable_(new TableView(tr("Cards in this run"))), showDetails_(new QCheckBox(tr("&Details"))),
      more_(new QPushButton(tr("&More tests…"))), allCards_(new QPushButton(tr("All &cards"))),
      focus_(new QPushButton(tr("Fi&nd the bad chip"))), retest_(new QPushButton(tr("Test again"))),
      findCrash_(new QPushButton(tr("Find &why it crashes"))), compare_(new QPushButton),
      evidence_(new QPushButton(tr("Save the evidence…"))) {
    buildBody();
    details_->tests->tick(planFor(plan_->preset()).tests);
    connectBody();
    connectRetest();
}

void TestPage::buildBody() {
    fields->addWidget(plan_);
    (new QVBoxLayout(cards_))->addWidget(cardsTable_);
    for (auto* view : std::initializer_list<QWidget*>{cardView_, driverView_, overview_, details_, focusView_, cards_})
        views_->addWidget(view);
    // The window must fit a low screen whichever view is on show.
    views_->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Ignored);
    views_->setMinimumHeight(130);
    body->addWidget(presets_);
    body->addWidget(views_, 1);
    showDetails_->setObjectName("details");
    showDetails_->setChecked(services.settings.value("details", false).toBool());
    more_->setCheckable(true);
    for (auto* button : std::initializer_list<QWidget*>{more_, allCards_, showDetails_})
        tools->addWidget(button);
    focus_->setToolTip(tr("For repairs: tests only the failing part, over and over, and shows errors per second."));
    for (auto* button : {compare_, evidence_, findCrash_, retest_, focus_})
        result->addButton(button);
}

void TestPage::connectBody() {
    auto* controller = &services.controller;
    connect(presets_, &PresetCards::chosen, plan_, &PlanFields::choosePreset);
    connect(plan_, &PlanFields::returnPressed, this, [this] { start(nullptr); });
    connect(plan_, &PlanFields::sizeChanged, this, &TestPage::refresh);
    connect(plan_, &PlanFields::presetChanged, this, [this] {
        details_->tests->tick(planFor(plan_->preset()).tests);
        refresh();
    });
    connect(more_, &QPushButton::toggled, this, &TestPage::refresh);
    connect(showDetails_, &QCheckBox::toggled, this, [this](bool shown) {
        services.settings.setValue("details", shown);
        refresh();
    });
    connect(overview_->map, &MemoryMap::picked, this, [this](Range offsets) {
        showDetails_->setChecked(true);
        details_->filterErrors(offsets);
    });
    const auto openRun = [this](std::optional<std::size_t> run) {
        openedRun_ = run;
        refresh();
    };
    for (const auto signal : {&QTreeView::clicked, &QTreeView::activated})
        connect(cardsTable_, signal, this, [openRun](const QModelIndex& row) { openRun(row.row()); });
    connect(allCards_, &QPushButton::clicked, this, [openRun] { openRun({}); });
    connect(focus_, &QPushButton::clicked, this, [this, controller] {
        showDetails_->setChecked(false);
        controller->running() ? controller->focus(shownRun()) : repeat({records().at(shownRun())}, true);
    });
    connect(focusView_, &FocusView::marked, controller, &Controller::mark);
    connect(details_->tests, &TestsTab::loopRequested, this, [this](const std::string& test) {
        start([&](Plan& plan) {
            plan.preset = "until-stopped";
            plan.tests = {test};
            plan.iterations = 0;
            plan.durationSeconds = 0;
            plan.holdSeconds = findPreset(plan.preset).holdSeconds;
        });
    });
    connect(controller, &Controller::inspected, this, [this](const RunRecord& inspection) {
        inspecting_ = false;
        if (inspection.start.device == inspection_.start.device)
            inspection_ = inspection;
        refresh();
    });
    auto* readings = new QTimer(this);
    readings->callOnTimeout(this, [this] {
        if (cardView_->isVisible() && isActiveWindow() && !inspecting_ && !isBusy())
            inspect();
    });
    readings->start(std::chrono::seconds(3));
}

void TestPage::connectRetest() {
    connect(findCrash_, &QPushButton::clicked, this, [this] {
        const auto crashed = records().at(shownRun());
        if (!chooseCardsOf({crashed}))
            return;
        start(
            [](Plan& plan) {
                plan.maxTemperatureCelsius = std::exchange(plan, planFor("crashes")).maxTemperatureCelsius;
            },
            {crashed});
    });
    connect(retest_, &QPushButton::clicked, this, [this] { repeat(Records(records())); });
    connect(evidence_, &QPushButton::clicked, this, &TestPage::saveReport);
    connect(compare_, &QPushButton::clicked, this, [this] {
        const auto shown = records();
        if (const auto other = journalToCompare())
            return services.controller.read(*other, [this, shown](Records own) {
                if (!shown.front().isForeign())
                    return ComparisonSheet::present(own, shown, services.settings, *messages);
                std::erase_if(own, [&](const RunRecord& run) {
                    return !isSameDevice(run.start.device, inspection_.start.device);
                });
                if (!own.empty())
                    ComparisonSheet::present(shown, own, services.settings, *messages);
            });
        if (plan_->preset() == "crashes")
            plan_->choosePreset("standard");
        start(nullptr);
        theirs_ = services.controller.running() ? shown : Records();
    });
    connect(&services.controller, &Controller::finished, this, [this] {
        if (const auto theirs = std::exchange(theirs_, {}); !theirs.empty())
            ComparisonSheet::present(theirs, records(), services.settings, *messages);
    });
}

// For a retest, the run before it. For someone else's result, the last test of the chosen card.
std::optional<fs::path> TestPage::journalToCompare() const {
    const auto& shown = records().at(shownRun());
    if (shown.isForeign()) {
        // Without a UUID, another card of the same model may have been in the slot before the window was opened.
        const auto [entry, card] = lastResult();
        return entry != nullptr && card->concluded &&
                       (isInspectedCard(*card) == true || entry->journal == services.controller.journal())
                   ? std::optional(entry->journal)
                   : std::nullopt;
    }
    for (const auto& entry : services.controller.history())
        for (const auto& card : entry.cards)
            if (shown.earlier && card.unixSeconds == shown.earlier->unixSeconds && entry.journal != journal() &&
                isSameCard(card.device, shown.start.device) != false)
                return entry.journal;
    return std::nullopt;
}

Plan TestPage::readPlan() {
    auto plan = plan_->readPlan();
    if (!plan.findsCrashes())
        plan.tests = details_->tests->ticked();
    return plan;
}

void TestPage::startStandard(const std::vector<DeviceInfo>& cards, double tunedUpMegahertz) {
    picker->choose(cards);
    plan_->choosePreset("standard");
    // Tests that were unticked, or a small size, would not confirm a clock.
    start([&](Plan& plan) {
        plan.tests = planFor("standard").tests;
        plan.size = {};
        plan.tunedUpMegahertz = tunedUpMegahertz;
    });
}

void TestPage::demonstrate(const char* fault) {
    start([&](Plan& plan) {
        plan.maxTemperatureCelsius = std::exchange(plan, planFor("standard")).maxTemperatureCelsius;
        plan.simulate = fault;
        // Small enough for the many iterations that a diagnosis needs.
        plan.size = parseSize(std::ranges::any_of(picker->chosen(), &DeviceInfo::sharesHostMemory) ? "8M" : "1G");
        setDuration(plan, 20);
        plan.holdSeconds = 0.25;
    });
    if (services.controller.running())
        messages->tell(Tone::Neutral, tr("A demonstration takes 20 s and a little memory, whichever test is chosen."));
}

std::size_t TestPage::shownRun() const {
    return openedRun_ && *openedRun_ < records().size()
               ? *openedRun_
               : static_cast<std::size_t>(&worstRun(records()) - records().data());
}

void TestPage::inspect() {
    if (const auto& device = inspection_.start.device; !device.name.empty() && device.kind != DeviceKind::Cpu) {
        inspecting_ = true;
        services.controller.inspect(device);
    }
}

void TestPage::showContents() {
    const auto& runs = records();
    const auto& chosen = picker->chosen();
    if (const auto device = chosen.empty() ? DeviceInfo() : chosen.front(); device != inspection_.start.device) {
        inspection_ = {.start = {.device = device}};
        inspect();
    }
    // Whichever card was opened before, another result begins with all of them.
    const auto shown = runs.empty() ? fs::path() : journal();
    const bool isAnother = std::exchange(shownJournal_, shown) != shown;
    if (isAnother)
        openedRun_.reset();
    const bool listsCards = runs.size() > 1 && !openedRun_;
    const auto& record = runs.empty() ? inspection_ : runs.at(shownRun());
    QWidget* view = runs.empty() ? static_cast<QWidget*>(cardView_) : cards_;
    if (runs.empty()) {
        showIdle();
    } else {
        result->show();
        showAnswer(record, listsCards ? cardsVerdict(runs) : verdictOfCard(runs, shownRun()));
        cardsTable_->showTable(cardsTable(runs));
        view = listsCards ? view : showRun(record);
    }
    const bool lacksDriver = chosen.empty() || (!cardsPassedOver(devices(), chosen).empty() &&
                                                !driverSources(noDeviceFacts(devices())).empty());
    // Before a run, the details hold only the choice of tests.
    const bool hasDetails = runs.empty() ? more_->isChecked() : !listsCards;
    const bool showsDetails = hasDetails && showDetails_->isChecked();
    showDetails_->setVisible(hasDetails);
    if (runs.empty() && showsDetails && (isAnother || views_->currentWidget() != details_))
        details_->setCurrentWidget(details_->tests->parentWidget());
    views_->setCurrentWidget(showsDetails ? details_ : lacksDriver && runs.empty() ? driverView_ : view);
    details_->showRecord(record);
    details_->tests->setRunning(services.controller.running());

    presets_->setVisible(runs.empty() && !showsDetails && !lacksDriver);
    presets_->mark(plan_->preset());
    plan_->setVisible(!chosen.empty() && (presets_->isHidden() || more_->isChecked() || !plan_->isUsual()));
    plan_->showSize(more_->isChecked());
    plan_->setEnabled(!isBusy());
    more_->setVisible(!services.controller.running() && !chosen.empty());
    allCards_->setVisible(runs.size() > 1 && !listsCards);
    showButtons(record, listsCards);
}

void TestPage::showButtons(const RunRecord& record, bool listsCards) {
    const auto assessment = assess(record);
    const bool ended = !records().empty() && !services.controller.running();
    const bool own = !record.isForeign();
    const bool fake = assessment.has(Finding::MirroredCapacity);
    const bool focuses = record.running() && (record.start.plan.focus || !record.focus.empty());
    focus_->setVisible(own && !fake && record.errors.words > 0 && !listsCards && !focuses &&
                       assessment.action != Action::RuleOutSystemRam);
    focus_->setEnabled(record.running() || !services.controller.running());
    evidence_->setVisible(ended && own && fake);
    retest_->setVisible(ended && own &&
                        (assessment.asksForRetest() || (assessment.advice == Advice::Replace && !fake)));
    findCrash_->setVisible(ended && own && assessment.crash && !record.start.plan.findsCrashes() &&
                           !record.simulated());
    const bool hasOther = ended && journalToCompare();
    compare_->setVisible(ended && (own ? hasOther : !picker->chosen().empty()));
    compare_->setText(own        ? tr("Before and after")
                      : hasOther ? tr("Compare with my card")
                                 : tr("Test my card and compare"));
}

QWidget* TestPage::showRun(const RunRecord& record) {
    overview_->showRecord(record);
    if (record.focus.empty() && !(record.start.plan.focus && record.running()))
        return overview_;
    focusView_->showRecord(record);
    return focusView_;
}

std::pair<const HistoryEntry*, const HistoryEntry::Card*> TestPage::lastResult() const {
    for (const auto& entry : services.controller.history())
        for (const auto& card : entry.cards)
            if (entry.isOwnTest() && isSameDevice(card.device, inspection_.start.device) &&
                isInspectedCard(card) != false)
                return {&entry, &card};
    return {};
}

std::optional<bool> TestPage::isInspectedCard(const HistoryEntry::Card& card) const {
    return isSameCard({.start = {.device = card.device}, .card = {.serial = card.serial}}, inspection_);
}

void TestPage::showLastResult() {
    const auto* card = lastResult().second;
    if (card == nullptr)
        return cardView_->showCard(inspection_, tr("Never tested here"), Tone::Neutral);
    const bool isIdentified = isInspectedCard(*card).has_value();
    const auto day = QDateTime::fromSecsSinceEpoch(card->unixSeconds).toString("yyyy-MM-dd");
    cardView_->showCard(
        inspection_,
        (isIdentified ? tr("%1, %2") : tr("%1, %2 (this model, in this slot)")).arg(qs(card->verdict), day),
        isIdentified ? card->tone : Tone::Neutral);
}

// With nothing to remark on, the choice of test takes the answer's place.
void TestPage::showIdle() {
    showLastResult();
    driverView_->showSources(isBusy() ? std::vector<DriverSource>() : driverSources(noDeviceFacts(devices())));
    if (showObstacle())
        return result->show();
    const auto size = plan_->typedSize();
    const bool cpu = picker->chosen().size() == 1 && picker->chosen().front().kind == DeviceKind::Cpu;
    const auto reminder = size.isEmpty()
                              ? QString()
                              : tr("The size is set to \"%1\". Choose All memory for a full pass.").arg(size) + ' ';
    if (cpu)
        result->showMessage(Tone::Neutral, tr("Ready to test system RAM"),
                            reminder + tr("The selected device is the CPU, not a graphics card."),
                            tr("Is your card not in the list? %1").arg(qs(driverAdvice(noDeviceFacts(devices())))));
    else
        result->showMessage(Tone::Neutral, tr("Ready"), reminder);
    result->setVisible(cpu || !size.isEmpty());
}

} // namespace vrs
