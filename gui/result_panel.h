#pragma once

#include "drawing.h"
#include "wording/glance.h"

class QVBoxLayout;

namespace vrs {

/// The answer, one thing to do and the main reason, beside a dial and over what the result covers.
class ResultPanel : public Card {
    Q_OBJECT

public:
    ResultPanel();

    /// For when there is no run to show.
    void showMessage(Tone tone, const QString& headline, const QString& action, const QString& reason = {});
    /// `origin` says where the record came from, if it is not the live run.
    void showRecord(const RunRecord& record, const VerdictText& text, const QString& origin);
    /// At the right, one above the other.
    void addButton(QWidget* button);
    [[nodiscard]] QString headline() const { return headline_->text(); }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void setWords(Tone tone, const QString& headline, const QString& action, const QString& reason);

    Tone tone_ = Tone::Neutral;
    std::optional<double> progress_;
    std::vector<std::string> labels_;
    QLabel* headline_;
    QLabel* action_;
    QLabel* reason_;
    /// Only holds their place.
    QWidget* labelRow_;
    QVBoxLayout* buttons_;
};

} // namespace vrs
