#pragma once

#include "drawing.h"
#include "record/record.h"

class QGridLayout;
class QLabel;
class QProgressBar;

namespace vrs {

/// The selected card, before it is tested.
class CardView : public Card {
    Q_OBJECT

public:
    CardView();
    void showCard(const RunRecord& inspection, const QString& lastResult, Tone lastTone);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void explainIfThereIsRoom();

    QLabel* name_;
    QLabel* hint_;
    QGridLayout* grid_;
    QLabel* forecast_;
    QProgressBar* bar_;
    QWidget* explanation_;
};

} // namespace vrs
