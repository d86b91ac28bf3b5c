#include "memory_map.h"

#include "report/verdict_text.h"
#include "theme.h"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

namespace vrs {
namespace {
constexpr int mapColumns = 64;
}

MemoryMap::MemoryMap() {
    setAccessibleName(tr("Map of the tested memory"));
    setFocusPolicy(Qt::StrongFocus);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setMinimumHeight(100);
}

void MemoryMap::setRegions(std::vector<Region> regions) {
    regions_ = std::move(regions);
    current_ = std::clamp(current_, 0, std::max(count() - 1, 0));
    update();
}

QRect MemoryMap::squareOf(int region) const {
    const int across = width() / mapColumns;
    const int down = std::min(across, height() / std::max((count() + mapColumns - 1) / mapColumns, 1));
    return {region % mapColumns * across, region / mapColumns * down, across, down};
}

int MemoryMap::regionAt(QPoint position) const {
    for (int region = 0; region < count(); ++region)
        if (squareOf(region).contains(position))
            return region;
    return -1;
}

QString MemoryMap::verdictText(int region) const {
    const auto& r = regions_[region];
    const auto state = r.state == RegionState::Bad     ? tr("wrong words: %1").arg(qs(formatCount(r.errorWords)))
                       : r.state == RegionState::Clean ? tr("no errors")
                                                       : tr("not tested");
    return tr("From offset %1, %2").arg(qs(formatOffset(r.offset)), state);
}

void MemoryMap::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    auto clean = toneColour(Tone::Good, palette());
    clean.setAlpha(80);
    for (int region = 0; region < count(); ++region) {
        const auto square = squareOf(region).adjusted(1, 1, -1, -1);
        if (regions_[region].state == RegionState::Clean) {
            painter.fillRect(square, clean);
        } else if (regions_[region].state == RegionState::Bad) {
            painter.fillRect(square, toneColour(Tone::Bad, palette()));
            painter.setPen(palette().color(QPalette::Base));
            painter.drawLine(square.topLeft(), square.bottomRight());
            painter.drawLine(square.bottomLeft(), square.topRight());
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
        {Qt::Key_Left, -1}, {Qt::Key_Right, 1}, {Qt::Key_Up, -mapColumns}, {Qt::Key_Down, mapColumns}};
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
