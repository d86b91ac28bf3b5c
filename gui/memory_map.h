#pragma once

#include "report/facts.h"

#include <QWidget>

namespace vrs {

/// The tested memory as a grid of regions, picked with the mouse or with the arrow keys and Enter.
class MemoryMap : public QWidget {
    Q_OBJECT
public:
    MemoryMap();
    /// So many of the clean squares are drawn solid, so that the map fills as a run goes on.
    void setRegions(std::vector<Region> regions, double filledShare);

signals:
    void regionPicked(std::uint64_t offset);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    [[nodiscard]] int count() const { return static_cast<int>(regions_.size()); }
    [[nodiscard]] QRect squareOf(int region) const;
    [[nodiscard]] int regionAt(QPoint position) const;
    [[nodiscard]] QString verdictText(int region) const;

    std::vector<Region> regions_;
    int current_ = 0;
    double filledShare_ = 0;
};

} // namespace vrs
