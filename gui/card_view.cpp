#include "card_view.h"

#include "theme.h"
#include "wording/facts.h"

#include <QBoxLayout>
#include <QGridLayout>

namespace vrs {
namespace {

constexpr int factsInARow = 4;

} // namespace

CardView::CardView()
    : name_(plainLabel({}, 1.8, true)),
      hint_(caption(tr("Close games before you start. No setting of the card is changed."))), grid_(new QGridLayout),
      explanation_(new QWidget) {
    name_->setWordWrap(true);
    grid_->setHorizontalSpacing(24);
    for (int column = 0; column < factsInARow; ++column)
        grid_->setColumnStretch(column, 1);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(24, 16, 24, 12);
    layout->addWidget(name_);
    layout->addWidget(hint_);
    layout->addLayout(grid_);
    layout->addStretch();
    layout->addWidget(explanation_);

    auto* parts = new QGridLayout(explanation_);
    parts->setContentsMargins(0, 0, 0, 10);
    parts->setHorizontalSpacing(24);
    parts->addWidget(plainLabel(tr("What the test checks"), 1.2, true), 0, 0, 1, factsInARow);
    int column = 0;
    for (const auto& [part, what] :
         {std::pair(tr("Memory"), tr("Writes to all free memory and reads it back, as fast as the card can.")),
          {tr("Link"), tr("Sends data to the card and back, to find a bad slot or riser cable.")},
          {tr("Cache"), tr("Checks the small, fast memory inside the GPU.")},
          {tr("Core"), tr("Heats the GPU as a game does, and checks every result.")}}) {
        auto* text = caption(what);
        text->setWordWrap(true);
        text->setAlignment(Qt::AlignTop);
        parts->addWidget(plainLabel(part, 1, true), 1, column);
        parts->addWidget(text, 2, column);
        parts->setColumnStretch(column++, 1);
    }
}

void CardView::resizeEvent(QResizeEvent* /*event*/) {
    explainIfThereIsRoom();
}

// On a low screen the card's own facts need it all.
void CardView::explainIfThereIsRoom() {
    const int rowsOfFacts =
        (static_cast<int>(findChildren<QLabel*>("fact").size()) / 2 + factsInARow - 1) / factsInARow;
    constexpr int linesOfTheRest = 15;
    constexpr int linesOfARow = 5;
    explanation_->setVisible(height() >= (linesOfTheRest + linesOfARow * rowsOfFacts) * fontMetrics().height());
}

void CardView::showCard(const RunRecord& inspection, const QString& lastResult, Tone lastTone) {
    for (auto* label : findChildren<QLabel*>("fact"))
        delete label;
    name_->setText(qs(inspection.start.device.name));
    for (auto* label : {name_, hint_})
        label->setVisible(!name_->text().isEmpty());
    auto facts = idleFacts(inspection);
    facts.push_back({tr("Last result").toStdString(), lastResult.toStdString()});
    for (int i = 0; i < std::ssize(facts) && !name_->text().isEmpty(); ++i) {
        auto* name = caption(qs(facts[i].label));
        auto* value = plainLabel(qs(facts[i].value), 1.3, true);
        name->setContentsMargins(0, 10, 0, 0);
        setInk(value, i + 1 == std::ssize(facts) ? lastTone : Tone::Neutral);
        value->setWordWrap(true);
        value->setAlignment(Qt::AlignTop);
        for (auto* label : {name, value}) {
            label->setObjectName("fact");
            grid_->addWidget(label, i / factsInARow * 2 + (label == value ? 1 : 0), i % factsInARow);
        }
    }
    explainIfThereIsRoom();
}

} // namespace vrs
