#pragma once

#include "record/record.h"
#include "theme.h"

#include <QFrame>

class QProgressBar;

namespace vrs {

/// The verdict as icon, words and colour, with its scope, findings and next step, over four big figures.
class ResultPanel : public QWidget {
    Q_OBJECT
public:
    ResultPanel();

    /// For when there is no run to show.
    void showMessage(Tone tone, const QString& headline, const QString& text);
    /// `origin` says where the record came from, if it is not the live run.
    /// A brief one leaves out the evidence and the advice, to make room for the details.
    void showRecord(const RunRecord& record, const QString& origin, bool brief);
    [[nodiscard]] QString headline() const { return headline_->text(); }

protected:
    void paintEvent(QPaintEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void setTone(Tone tone);
    void setFigures(const RunRecord* record);

    Tone tone_ = Tone::Neutral;
    QWidget* banner_;
    QLabel* icon_;
    QLabel* headline_;
    QLabel* scope_;
    QLabel* findings_;
    QLabel* notices_;
    QLabel* nextStep_;
    QProgressBar* progress_;
    std::array<QLabel*, 4> figures_{};
    std::array<QLabel*, 4> captions_{};
};

} // namespace vrs
