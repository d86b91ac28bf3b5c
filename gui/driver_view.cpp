#include "driver_view.h"

#include "base/text.h"
#include "drawing.h"

#include <QBoxLayout>
#include <QDesktopServices>
#include <QPushButton>
#include <QUrl>

namespace vrs {

DriverView::DriverView() : row_(new QHBoxLayout), steps_(new Card) {
    auto* steps = new QHBoxLayout(steps_);
    steps->setContentsMargins(22, 14, 22, 14);
    steps->setSpacing(54);
    for (const auto& [title, text] :
         {std::pair(tr("1. Install the driver"),
                    tr("The one that comes with the system often lacks OpenCL, which the test needs.")),
          {tr("2. Restart"), tr("The new driver takes over when the computer starts.")},
          {tr("3. Click Refresh"), tr("Your card then appears in the list at the top.")}}) {
        auto* explanation = caption(text);
        explanation->setWordWrap(true);
        auto* lines = new QVBoxLayout;
        lines->setSpacing(6);
        lines->addStretch();
        lines->addWidget(plainLabel(title, 1.3, true));
        lines->addWidget(explanation);
        lines->addStretch();
        explanation->setMinimumHeight(2 * fontMetrics().height());
        explanation->setAlignment(Qt::AlignTop);
        steps->addLayout(lines, 1);
    }
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(10);
    layout->addLayout(row_, 3);
    layout->addWidget(steps_, 2);
}

void DriverView::showSources(const std::vector<DriverSource>& sources) {
    qDeleteAll(findChildren<QWidget*>("source"));
    steps_->setVisible(!sources.empty());
    for (const auto& source : sources) {
        auto* card = new Card;
        card->setObjectName("source");
        auto* link = new QPushButton(tr("Open %1's driver page").arg(qs(source.vendor)));
        connect(link, &QPushButton::clicked, this,
                [address = QUrl(qs(source.address))] { QDesktopServices::openUrl(address); });
        auto* lines = new QVBoxLayout(card);
        lines->setContentsMargins(22, 10, 22, 10);
        lines->addStretch();
        lines->addWidget(plainLabel(qs(source.vendor), 1.8, true));
        auto* what = paragraph(qs(say("Install {}.", source.what)));
        what->setMinimumHeight(3 * fontMetrics().height());
        what->setAlignment(Qt::AlignTop);
        lines->addWidget(what);
        lines->addWidget(link);
        lines->addStretch();
        row_->addWidget(card, 1);
    }
}

} // namespace vrs
