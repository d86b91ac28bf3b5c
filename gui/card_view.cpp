#include "card_view.h"

#include "report/facts.h"
#include "theme.h"

#include <QBoxLayout>
#include <QGridLayout>

namespace vrs {

CardView::CardView() : name_(plainLabel({}, 1.6, true)), grid_(new QGridLayout) {
    setFrameShape(StyledPanel);
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    name_->setWordWrap(true);
    grid_->setHorizontalSpacing(24);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(24, 18, 24, 18);
    layout->addWidget(name_);
    layout->addLayout(grid_);
    layout->addStretch();
}

void CardView::showCard(const RunRecord& inspection, const QString& lastResult) {
    constexpr int columns = 3;
    for (auto* label : findChildren<QLabel*>("fact"))
        delete label;
    name_->setText(qs(inspection.start.device.name));
    auto facts = idleFacts(inspection);
    facts.push_back({tr("Last result").toStdString(), lastResult.toStdString()});
    for (int i = 0; i < std::ssize(facts) && !name_->text().isEmpty(); ++i) {
        auto* caption = plainLabel(qs(facts[i].label));
        auto* value = plainLabel(qs(facts[i].value), 1.2, true);
        caption->setForegroundRole(QPalette::PlaceholderText);
        caption->setContentsMargins(0, 14, 0, 0);
        value->setWordWrap(true);
        value->setAlignment(Qt::AlignTop);
        for (auto* label : {caption, value}) {
            label->setObjectName("fact");
            grid_->addWidget(label, i / columns * 2 + (label == value ? 1 : 0), i % columns);
        }
        grid_->setColumnStretch(i % columns, 1);
    }
}

} // namespace vrs
