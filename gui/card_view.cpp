#include "card_view.h"

#include "report/facts.h"
#include "theme.h"

#include <QBoxLayout>
#include <QGridLayout>

namespace vrs {

CardView::CardView() : name_(plainLabel({}, 1.6, true)), grid_(new QGridLayout) {
    name_->setWordWrap(true);
    grid_->setHorizontalSpacing(24);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(24, 16, 24, 12);
    layout->addWidget(name_);
    layout->addWidget(caption(tr("Close games before you start. No setting of the card is changed.")));
    layout->addLayout(grid_);
    layout->addStretch();
}

void CardView::showCard(const RunRecord& inspection, const QString& lastResult, Tone lastTone) {
    constexpr int columns = 4;
    for (auto* label : findChildren<QLabel*>("fact"))
        delete label;
    name_->setText(qs(inspection.start.device.name));
    auto facts = idleFacts(inspection);
    facts.push_back({tr("Last result").toStdString(), lastResult.toStdString()});
    for (int i = 0; i < std::ssize(facts) && !name_->text().isEmpty(); ++i) {
        auto* name = caption(qs(facts[i].label));
        auto* value = plainLabel(qs(facts[i].value), 1.2, true);
        name->setContentsMargins(0, 10, 0, 0);
        setInk(value, i + 1 == std::ssize(facts) ? lastTone : Tone::Neutral);
        value->setWordWrap(true);
        value->setAlignment(Qt::AlignTop);
        for (auto* label : {name, value}) {
            label->setObjectName("fact");
            grid_->addWidget(label, i / columns * 2 + (label == value ? 1 : 0), i % columns);
        }
        grid_->setColumnStretch(i % columns, 1);
    }
}

} // namespace vrs
