#include "memory_map.h"

#include "report/verdict_text.h"
#include "theme.h"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

namespace vrs {
namespace {
// Offsets run down each column, and then to the right, so that the map fills like a progress bar.
constexpr int mapRows = 8;
} // namespace

MemoryMap::MemoryMap() {
    setAccessibleName(tr("Map of the tested memory"));
    setFocusPolicy(Qt::StrongFocus);
    setFixedHeight(mapRows * 7);
}

void MemoryMap::setRegions(std::vector<Region> regions, double filledShare) {
    filledShare_ = filledShare;
    regions_ = std::move(regions);
    current_ = std::clamp(current_, 0, std::max(count() - 1, 0));
    update();
}

QRect MemoryMap::squareOf(int region) const {
    const int columns = std::max((count() + mapRows - 1) / mapRows, 1);
    const int left = region / mapRows * width() / columns;
    const int down = height() / mapRows;
    return {left, region % mapRows * down, (region / mapRows + 1) * width() / columns - left, down};
}

int MemoryMap::regionAt(QPoint position) const {
    for (int region = 0; region < count(); ++region)
        if (squareOf(region).contains(position))
            return region;
    return -1;
}

QString MemoryMap::verdictText(int region) const {
    const auto& r = regions_[region];
    const auto state = r.state == RegionState::Bad     ? qs(errorsText(r.errorWords))
                       : r.state == RegionState::Clean ? tr("no errors")
                                                       : tr("not tested");
    return tr("From offset %1, %2").arg(qs(formatOffset(r.offset)), state);
}

void MemoryMap::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    auto clean = toneColour(Tone::Good, palette());

    for (int region = 0; region < count(); ++region) {
        const auto square = squareOf(region).adjusted(0, 0, -1, -1);
        clean.setAlpha(region < filledShare_ * count() ? 150 : 40);
        if (regions_[region].state == RegionState::Clean) {
            painter.fillRect(square, clean);
        } else if (regions_[region].state == RegionState::Bad) {
            painter.fillRect(square, toneColour(Tone::Bad, palette()));
            // The outline tells it from the others without colour.
            painter.setPen(palette().color(QPalette::Text));
            painter.drawRect(square.adjusted(-1, -1, 0, 0));
        } else {
            painter.setPen(palette().color(QPalette::Mid));
            painter.drawRect(square.adjusted(0, 0, -1, -1));
        }
    }
    painter.setPen(QPen(palette().color(QPalette::Text), 2));
    if (hasFocus() && count() > 0)
        painter.drawRect(squareOf(current_));
}

bool MemoryMap::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const int region = regionAt(help->pos());
    QToolTip::showText(help->globalPos(), region >= 0 ? verdictText(region) : QString(), this);
    return true;
}

void MemoryMap::mousePressEvent(QMouseEvent* event) {
    if (const int region = regionAt(event->pos()); region >= 0) {
        current_ = region;
        emit regionPicked(regions_[region].offset);
    }
}

void MemoryMap::keyPressEvent(QKeyEvent* event) {
    static const QHash<int, int> moves{
        {Qt::Key_Left, -mapRows}, {Qt::Key_Right, mapRows}, {Qt::Key_Up, -1}, {Qt::Key_Down, 1}};
    if (count() > 0 && moves.contains(event->key())) {
        current_ = std::clamp(current_ + moves[event->key()], 0, count() - 1);
        setAccessibleDescription(verdictText(current_));
        QToolTip::showText(mapToGlobal(squareOf(current_).bottomRight()), verdictText(current_), this);
        update();
    } else if (count() > 0 && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Space)) {
        emit regionPicked(regions_[current_].offset);
    } else {
        QWidget::keyPressEvent(event);
    }
}

} // namespace vrs
