#pragma once

#include "drawing.h"
#include "memtests/steps.h"
#include "wording/facts.h"

namespace vrs {

/// The card's memory as a grid of squares, picked with the mouse or with the arrow keys and Enter.
class MemoryMap : public Card {
    Q_OBJECT
public:
    explicit MemoryMap(int columns = 96);
    void showRecord(const RunRecord& record);

signals:
    void picked(vrs::Range offsets);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Square {
        Range offsets;
        RegionState state = RegionState::Untested;
        std::uint64_t errorWords = 0;
    };

    [[nodiscard]] QRectF rectOf(int square) const;
    [[nodiscard]] int squareAt(QPoint position) const;
    [[nodiscard]] QString textOf(int square) const;
    void drawSquare(QPainter& painter, const QRectF& rect, RegionState state) const;
    void drawCaptions(QPainter& painter) const;

    int squareCount_;
    std::vector<Square> squares_;
    std::uint64_t bytes_ = 0;
    int current_ = 0;
    Tone cleanTone_ = Tone::Good;
};

} // namespace vrs
