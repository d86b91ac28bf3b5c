#include "card_view.h"

#include "base/text.h"
#include "theme.h"
#include "wording/facts.h"

#include <QBoxLayout>
#include <QGridLayout>
#include <QProgressBar>

namespace vrs {
namespace {

constexpr int factsInARow = 4;
constexpr int barSteps = 1000;

} // namespace

CardView::CardView()
    : name_(plainLabel({}, 1.8, true)), hint_(plainLabel()), grid_(new QGridLayout),
      forecast_(plainLabel({}, 1.3, true)), bar_(new QProgressBar), explanation_(new QWidget) {
    hint_->setWordWrap(true);
    bar_->setRange(0, barSteps);
    bar_->setTextVisible(false);
    bar_->setFixedHeight(10);
    bar_->setAccessibleName(tr("Share of the memory that can be tested"));
    name_->setWordWrap(true);
    grid_->setHorizontalSpacing(24);
    for (int column = 0; column < factsInARow; ++column)
        grid_->setColumnStretch(column, 1);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(24, 16, 24, 12);
    layout->addWidget(name_);
    layout->addLayout(grid_);
    layout->addStretch(2);
    for (auto* widget : std::initializer_list<QWidget*>{forecast_, bar_, hint_})
        layout->addWidget(widget);
    layout->addStretch(2);
    layout->addWidget(explanation_);
    layout->addStretch(1);

    auto* parts = new QGridLayout(explanation_);
    parts->setContentsMargins(0, 0, 0, 10);
    parts->setHorizontalSpacing(24);
    parts->addWidget(plainLabel(tr("What the test checks"), 1.2, true), 0, 0, 1, factsInARow);
    int column = 0;
    for (const auto& [part, what] :
         {std::pair(tr("Memory"), tr("Writes to all free memory and reads it back, as fast as the GPU can.")),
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
    constexpr int linesOfTheRest = 18;
    constexpr int linesOfARow = 4;
    explanation_->setVisible(height() >= (linesOfTheRest + linesOfARow * rowsOfFacts) * fontMetrics().height());
}

void CardView::showCard(const RunRecord& inspection, const QString& lastResult, Tone lastTone) {
    for (auto* label : findChildren<QLabel*>("fact"))
        delete label;
    name_->setText(qs(inspection.start.device.name));
    const auto forecast = forecastFact(inspection);
    forecast_->setText(qs(forecast.label));
    hint_->setText(qs(joined({forecast.value, tr("No setting is changed.").toStdString()}, " ")));
    bar_->setValue(
        static_cast<int>(barSteps * ratio(inspection.coverage.bytesTested, inspection.start.device.memoryBytes)));
    for (auto* widget : std::initializer_list<QWidget*>{forecast_, bar_})
        widget->setVisible(!forecast.label.empty());
    for (auto* label : {forecast_, hint_})
        setInk(label, forecast.tone);
    auto facts = idleFacts(inspection);
    facts.push_back({tr("Last result").toStdString(), lastResult.toStdString(), lastTone});
    for (int i = 0; i < std::ssize(facts); ++i) {
        auto* name = caption(qs(facts[i].label));
        auto* value = plainLabel(qs(facts[i].value), 1.3, true);
        name->setContentsMargins(0, 10, 0, 0);
        setInk(value, facts[i].tone);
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
