#include "preset_cards.h"

#include "theme.h"

#include <QBoxLayout>
#include <QPushButton>

#include <tuple>

namespace vrs {

PresetCards::PresetCards() {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(10);
    buttons_.setExclusive(false);
    for (const auto& [id, time, name, purpose] :
         {std::tuple("quick", tr("1 minute"), tr("Quick"), tr("Finds a card that is plainly broken.")),
          {"standard", tr("6 minutes"), tr("Standard"), tr("For a card that you buy, sell or have overclocked.")},
          {"thorough", tr("1 hour"), tr("Thorough"), tr("Finds rare faults.")}}) {
        auto* button = new QPushButton;
        button->setObjectName(id);
        button->setAccessibleName(name);
        button->setAccessibleDescription(purpose);
        button->setCheckable(true);
        button->setFixedHeight(6 * fontMetrics().height() + 20);
        auto* lines = new QVBoxLayout(button);
        lines->setContentsMargins(22, 14, 14, 6);
        lines->setSpacing(3);
        for (auto* label : {caption(time), plainLabel(name, 1.7, true), caption(purpose)}) {
            label->setWordWrap(true);
            lines->addWidget(label);
        }
        lines->addStretch();
        row->addWidget(button, 1);
        buttons_.addButton(button);
    }
    connect(&buttons_, &QButtonGroup::buttonClicked, this, [this](const QAbstractButton* button) {
        mark(button->objectName().toStdString());
        emit chosen(button->objectName().toStdString());
    });
}

void PresetCards::mark(const std::string& preset) {
    for (auto* button : buttons_.buttons())
        button->setChecked(button->objectName() == qs(preset));
}

} // namespace vrs
