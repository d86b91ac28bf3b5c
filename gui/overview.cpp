#include "overview.h"

#include "report/glance.h"

#include <QBoxLayout>

namespace vrs {

Overview::Overview()
    : map(new MemoryMap), errors_(new ChartView(tr("Errors per iteration"), false)),
      bandwidth_(new ChartView(tr("Bandwidth over time"), false)) {
    auto* parts = new QHBoxLayout;
    for (auto& tile : tiles_) {
        tile = {new Card, caption(), plainLabel({}, 1.3, true), caption()};
        auto* lines = new QVBoxLayout(tile.card);
        lines->setContentsMargins(14, 7, 8, 7);
        lines->setSpacing(0);
        for (auto* label : {tile.name, tile.state, tile.detail}) {
            // Changing text must not move its neighbours.
            label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
            lines->addWidget(label);
        }
        parts->addWidget(tile.card, 1);
    }
    auto* plots = new QHBoxLayout;
    plots->addWidget(errors_, 2);
    plots->addWidget(bandwidth_, 3);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(10);
    layout->addLayout(parts);
    layout->addWidget(map);
    layout->addLayout(plots, 1);
}

void Overview::showRecord(const RunRecord& record) {
    const auto parts = partTiles(record);
    for (std::size_t i = 0; i < tiles_.size(); ++i) {
        const auto& [tile, part] = std::tie(tiles_.at(i), parts.at(i));
        tile.card->setTone(part.tone);
        tile.name->setText(qs(part.name));
        tile.state->setText(capitalised(part.state));
        tile.detail->setText(qs(part.detail));
        setInk(tile.state, part.tone);
    }
    map->showRecord(record);
    errors_->setCharts({errorsPerIteration(record)});
    bandwidth_->setCharts({liveBandwidth(record)});
}

// On a low screen the plots need the room.
void Overview::resizeEvent(QResizeEvent* /*event*/) {
    map->setVisible(height() >= 290);
}

} // namespace vrs
