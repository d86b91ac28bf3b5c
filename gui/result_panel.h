#pragma once

#include "record/record.h"
#include "theme.h"

#include <QWidget>
#include <array>

class QPushButton;

namespace vrs {

/// The answer, one thing to do and the main reason, over five big figures. Its height never changes.
class ResultPanel : public QWidget {
    Q_OBJECT

public:
    ResultPanel();

    /// For when there is no run to show.
    void showMessage(Tone tone, const QString& headline, const QString& action, const QString& reason = {});
    /// `origin` says where the record came from, if it is not the live run.
    void showRecord(const RunRecord& record, const QString& origin);
    [[nodiscard]] QString headline() const { return headline_->text(); }

signals:
    void evidenceRequested();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void setWords(Tone tone, const QString& headline, const QString& action, const QString& reason);
    void showFigures(bool shown);

    Tone tone_ = Tone::Neutral;
    QWidget* banner_;
    QLabel* headline_;
    QLabel* action_;
    QLabel* reason_;
    QPushButton* evidence_;
    QWidget* figureRow_;
    std::array<QLabel*, 5> figures_{};
    std::array<QLabel*, 5> captions_{};
    QLabel* parts_;
};

} // namespace vrs
