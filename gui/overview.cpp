#include "overview.h"

#include "wording/glance.h"

#include <QBoxLayout>
#include <QPainter>

namespace vrs {

class Overview::Icon : public QWidget {
public:
    Icon() { setFixedSize(18, 18); }

    void setTone(Tone tone) {
        tone_ = tone;
        setVisible(tone != Tone::Neutral);
        update();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        drawDial(painter, rect(), tone_, palette());
    }

private:
    Tone tone_ = Tone::Neutral;
};

Overview::Overview()
    : map(new MemoryMap), errors_(new ChartView(tr("Errors per iteration"), false)),
      bandwidth_(new ChartView(tr("Bandwidth over time"), false)) {
    auto* parts = new QHBoxLayout;
    for (auto& tile : tiles_) {
        tile = {new Card, caption(), new Icon, plainLabel({}, 1.3, true), caption()};
        // Changing text must not move its neighbours.
        for (auto* label : {tile.name, tile.state, tile.detail})
            label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        auto* state = new QHBoxLayout;
        state->setSpacing(6);
        state->addWidget(tile.icon);
        state->addWidget(tile.state, 1);
        auto* lines = new QVBoxLayout(tile.card);
        lines->setContentsMargins(14, 7, 8, 7);
        lines->setSpacing(1);
        lines->addWidget(tile.name);
        lines->addLayout(state);
        lines->addWidget(tile.detail);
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
        tile.icon->setTone(part.tone);
        tile.state->setText(capitalised(part.state));
        tile.detail->setText(qs(part.detail));
        setInk(tile.state, part.tone);
        const bool isAmiss = part.tone == Tone::Bad || part.tone == Tone::Warning;
        setInk(tile.detail, isAmiss ? part.tone : Tone::Neutral);
        tile.detail->setForegroundRole(isAmiss ? QPalette::WindowText : QPalette::PlaceholderText);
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
