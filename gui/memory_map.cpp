#include "memory_map.h"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

#include <cstdlib>

namespace vrs {
namespace {

// Offsets run down each column, and then to the right.
constexpr int mapRows = 3;
constexpr int rowHeight = 10;
constexpr int mapMargin = 14;

} // namespace

MemoryMap::MemoryMap(int columns) : squareCount_(mapRows * columns), squares_(squareCount_) {
    setAccessibleName(tr("Map of the memory"));
    setFocusPolicy(Qt::StrongFocus);
    setFixedHeight(mapRows * rowHeight + 2 * fontMetrics().height() + 22);
}

void MemoryMap::showRecord(const RunRecord& record) {
    const auto& device = record.start.device;
    // The rest of a computer's RAM is not this device's to show.
    bytes_ = std::max(record.coverage.endOffset, device.sharesHostMemory() ? 0 : device.memoryBytes);
    cleanTone_ = cleanToneOf(record);
    const auto regions = regionsOf(record);
    const auto regionBytes = std::max<std::uint64_t>(record.coverage.regionBytes, 1);
    const auto firstRegionOf = [&](std::uint64_t square) { return bytes_ * square / squareCount_ / regionBytes; };
    for (std::uint64_t i = 0; i < squares_.size(); ++i) {
        const auto [first, end] = std::pair(firstRegionOf(i), std::max(firstRegionOf(i + 1), firstRegionOf(i) + 1));
        auto& square = squares_[i] = {{first * regionBytes, end * regionBytes}};
        for (auto region = first;
             region < std::min<std::uint64_t>(i + 1 == squares_.size() ? end + 1 : end, regions.size()); ++region) {
            square.state = std::max(square.state, regions[region].state);
            square.errorWords += regions[region].errorWords;
        }
    }
    update();
}

QRectF MemoryMap::rectOf(int square) const {
    const double across = (width() - 2.0 * mapMargin + 2) * mapRows / squareCount_;
    const auto [column, row] = std::div(square, mapRows);
    return {mapMargin + column * across, fontMetrics().height() + 14.0 + row * rowHeight, across - 2, rowHeight - 2.0};
}

int MemoryMap::squareAt(QPoint position) const {
    for (int square = 0; square < squareCount_; ++square)
        if (rectOf(square).adjusted(-1, -1, 1, 1).contains(position))
            return square;
    return -1;
}

QString MemoryMap::textOf(int square) const {
    const auto& [offsets, state, errorWords] = squares_[square];
    return tr("From offset %1, %2")
        .arg(qs(formatOffset(offsets.begin)), state == RegionState::Bad     ? qs(errorsText(errorWords))
                                              : state == RegionState::Clean ? tr("no errors")
                                                                            : tr("not tested"));
}

// Each state has a shape of its own too: filled, crossed or hollow.
void MemoryMap::drawSquare(QPainter& painter, const QRectF& rect, RegionState state) const {
    auto ink = toneColour(state == RegionState::Bad ? Tone::Bad : cleanTone_, palette());
    ink.setAlpha(state == RegionState::Bad ? 255 : state == RegionState::Clean ? 130 : 0);
    drawCard(painter, rect, ink, state == RegionState::Untested ? palette().color(QPalette::Mid) : Qt::transparent,
             state == RegionState::Untested ? 1 : 0, 2);
    painter.setPen(QPen(palette().base(), 1.2));
    if (const auto cross = rect.adjusted(2, 2, -2, -2); state == RegionState::Bad)
        painter.drawLines(
            QList<QLineF>{{cross.topLeft(), cross.bottomRight()}, {cross.topRight(), cross.bottomLeft()}});
}

void MemoryMap::drawCaptions(QPainter& painter) const {
    const QRectF inside = rect().adjusted(mapMargin, 8, -mapMargin, -6);
    const auto faint = palette().color(QPalette::PlaceholderText);
    auto keys = inside;
    for (const auto& [state, name] : {std::pair(RegionState::Untested, tr("Not tested")),
                                      {RegionState::Bad, tr("Errors")},
                                      {RegionState::Clean, tr("OK")}}) {
        painter.setPen(faint);
        painter.drawText(keys, Qt::AlignRight, name);
        keys.setRight(keys.right() - fontMetrics().horizontalAdvance(name) - 26);
        drawSquare(painter, {keys.right() + 12, keys.top() + fontMetrics().height() / 2.0 - 4.5, 9, 9}, state);
    }
    painter.setPen(faint);
    for (const auto& [halves, side] : {std::pair(0U, Qt::AlignLeft), {1U, Qt::AlignHCenter}, {2U, Qt::AlignRight}})
        painter.drawText(inside, side | Qt::AlignBottom,
                         bytes_ * halves == 0 ? QString("0") : qs(formatBytes(bytes_ * halves / 2)));
    auto bold = font();
    bold.setBold(true);
    painter.setFont(bold);
    painter.setPen(palette().color(QPalette::Text));
    painter.drawText(inside, Qt::AlignLeft, tr("Memory map"));
}

void MemoryMap::paintEvent(QPaintEvent* event) {
    Card::paintEvent(event);
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    for (int square = 0; square < squareCount_; ++square)
        drawSquare(painter, rectOf(square), squares_[square].state);
    if (hasFocus())
        drawCard(painter, rectOf(current_).adjusted(-2, -2, 2, 2), Qt::transparent, palette().color(QPalette::Text), 2,
                 2);
    drawCaptions(painter);
}

bool MemoryMap::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const int square = squareAt(help->pos());
    QToolTip::showText(help->globalPos(), square >= 0 ? textOf(square) : QString(), this);
    return true;
}

void MemoryMap::mousePressEvent(QMouseEvent* event) {
    if (const int square = squareAt(event->pos()); square >= 0)
        emit picked(squares_[current_ = square].offsets);
}

void MemoryMap::keyPressEvent(QKeyEvent* event) {
    static const QHash<int, int> moves{
        {Qt::Key_Left, -mapRows}, {Qt::Key_Right, mapRows}, {Qt::Key_Up, -1}, {Qt::Key_Down, 1}};
    if (moves.contains(event->key())) {
        current_ = std::clamp(current_ + moves[event->key()], 0, squareCount_ - 1);
        setAccessibleDescription(textOf(current_));
        QToolTip::showText(mapToGlobal(rectOf(current_).bottomRight().toPoint()), textOf(current_), this);
        update();
    } else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Space) {
        emit picked(squares_[current_].offsets);
    } else {
        QWidget::keyPressEvent(event);
    }
}

} // namespace vrs
