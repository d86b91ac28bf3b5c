#pragma once

#include "card_view.h"
#include "details_tabs.h"
#include "driver_view.h"
#include "focus_view.h"
#include "overview.h"
#include "plan_fields.h"
#include "preset_cards.h"
#include "run_page.h"

class QCheckBox;
class QStackedWidget;

namespace vrs {

/// The first screen: choosing a test, and its result for one card or several.
class TestPage : public RunPage {
    Q_OBJECT

public:
    explicit TestPage(const Services& lent);

    void startStandard(const std::vector<DeviceInfo>& cards, double tunedUpMegahertz);
    /// A short run over a simulated fault.
    void demonstrate(const char* fault);

protected:
    Plan readPlan() override;
    void showContents() override;
    [[nodiscard]] std::size_t shownRun() const override;

private:
    void buildBody();
    void connectBody();
    void showIdle();
    void showLastResult();
    void showButtons(const RunRecord& record, bool listsCards);
    /// Of the chosen card. Both are null if it has none.
    [[nodiscard]] std::pair<const HistoryEntry*, const HistoryEntry::Card*> lastResult() const;
    [[nodiscard]] std::optional<bool> isInspectedCard(const HistoryEntry::Card& card) const;
    [[nodiscard]] std::optional<fs::path> journalToCompare() const;
    QWidget* showRun(const RunRecord& record);
    void inspect();
    void connectRetest();

    /// The card that the user has opened, of several.
    std::optional<std::size_t> openedRun_;
    fs::path shownJournal_;
    /// Someone else's result, with which the run in progress will be compared.
    Records theirs_;
    RunRecord inspection_;
    bool inspecting_ = false;

    PlanFields* plan_;
    PresetCards* presets_ = new PresetCards;
    QStackedWidget* views_;
    CardView* cardView_ = new CardView;
    DriverView* driverView_ = new DriverView;
    Overview* overview_ = new Overview;
    FocusView* focusView_ = new FocusView;
    DetailsTabs* details_ = new DetailsTabs;
    Card* cards_ = new Card;
    TableView* cardsTable_;
    QCheckBox* showDetails_;
    QPushButton* more_;
    QPushButton* allCards_;
    QPushButton* focus_;
    QPushButton* retest_;
    QPushButton* findCrash_;
    QPushButton* compare_;
    QPushButton* evidence_;
};

} // namespace vrs
