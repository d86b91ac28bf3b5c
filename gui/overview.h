#pragma once

#include "chart_view.h"
#include "memory_map.h"

#include <array>

namespace vrs {

/// One card's run: its four parts, the map of its memory, and the two live plots.
class Overview : public QWidget {
    Q_OBJECT

public:
    Overview();
    void showRecord(const RunRecord& record);

    MemoryMap* const map;

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    class Icon;
    struct Tile {
        Card* card;
        QLabel* name;
        Icon* icon;
        QLabel* state;
        QLabel* detail;
    };

    std::array<Tile, 5> tiles_{};
    ChartView* errors_;
    ChartView* bandwidth_;
};

} // namespace vrs
