#pragma once

#include "device_picker.h"
#include "message_line.h"
#include "result_panel.h"
#include "services.h"

class QHBoxLayout;
class QPushButton;
class QVBoxLayout;

namespace vrs {

/// A page that runs something on a card: the choice of card and Start at the top, then the answer, a body that the
/// page fills in, and what can be done with the result. Each page keeps its own result.
class RunPage : public QWidget {
    Q_OBJECT

public:
    /// Shows a stored result. `origin` is a sentence with places for its time and its card.
    void showStored(Records records, const fs::path& journal, const QString& origin);
    /// Runs an earlier plan again, on the same card.
    void repeat(const Records& earlier, bool focus = false);
    /// Builds the plan that the page describes, lets `adjust` change it, and starts it; or says what is wrong.
    /// It is a retest of `earlier`, or else of the card's last failure.
    void start(const std::function<void(Plan&)>& adjust, const Records& earlier = {});
    void copyCommandLine();
    void lookForDevices();
    /// What the taskbar should say. Empty while the page is simply ready.
    [[nodiscard]] QString title() const;
    [[nodiscard]] const Records& records() const { return records_; }
    [[nodiscard]] const DeviceList& devices() const { return devices_; }

    DevicePicker* const picker;
    MessageLine* const messages;

signals:
    void titleChanged();
    void refreshRequested();

protected:
    RunPage(const Services& lent, bool tunes);

    /// Throws InputError.
    virtual Plan readPlan() = 0;
    /// Fills in the answer and the body.
    virtual void showContents() = 0;
    /// The run that Share shows.
    [[nodiscard]] virtual std::size_t shownRun() const { return 0; }

    void refresh();
    /// Says so if one of them is gone.
    [[nodiscard]] bool chooseCardsOf(const Records& runs) const;
    void saveReport();
    [[nodiscard]] const fs::path& journal() const { return journal_; }
    /// If no card can be tested, or the devices are not known yet, says so in the answer.
    bool showObstacle();
    void showAnswer(const RunRecord& record, const VerdictText& text);
    void showEvent(QShowEvent* event) override;
    [[nodiscard]] bool showsForeign() const { return !records_.empty() && records_.front().isForeign(); }
    [[nodiscard]] bool isBusy() const { return listing_ || services.controller.running(); }

    Services services;
    ResultPanel* const result;
    /// Between the card and Start, between the answer and the footer, and at the left of the footer.
    QHBoxLayout* const fields;
    QVBoxLayout* const body;
    QHBoxLayout* const tools;

private:
    void buildLayout();
    void begin(const RunOrder& order);
    void warnAndStart(const RunOrder& order);
    void connectParts();
    void onDevices(const DeviceList& list);
    void onRecords(const Records& records);
    void tellDeviceProblems();
    [[nodiscard]] bool otherPageRuns() const { return laterRun_ && services.controller.running(); }
    void withPlan(const std::function<void(Plan&)>& adjust, const std::function<void(const Plan&)>& use);

    bool tunes_;
    Records records_;
    /// The other page's latest run, if it is newer than this page's result.
    std::optional<RunRecord> laterRun_;
    fs::path journal_;
    QString origin_;
    DeviceList devices_;
    bool listing_ = true;
    bool alerted_ = false;
    bool obstructed_ = false;
    QPushButton* refresh_;
    QPushButton* start_;
    QPushButton* note_;
    QPushButton* share_;
    QPushButton* save_;
};

} // namespace vrs
