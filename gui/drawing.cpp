#include "drawing.h"

#include <QApplication>
#include <QHash>
#include <QPainter>

namespace vrs {

void drawCard(QPainter& painter, const QRectF& rect, const QColor& fill, const QColor& edge, double edgeWidth,
              double radius) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(edge, edgeWidth));
    painter.setBrush(fill);
    const double inset = edgeWidth / 2;
    painter.drawRoundedRect(rect.adjusted(inset, inset, -inset, -inset), radius, radius);
    painter.restore();
}

void drawDial(QPainter& painter, const QRectF& square, Tone tone, const QPalette& palette,
              std::optional<double> progress) {
    // In a square of 44. Neutral is a chip with its pins, and Busy the hands of a clock.
    static const QHash<Tone, QList<QLine>> strokes{{Tone::Good, {{14, 23, 20, 28}, {20, 28, 30, 16}}},
                                                   {Tone::Bad, {{16, 16, 28, 28}, {28, 16, 16, 28}}},
                                                   {Tone::Warning, {{22, 13, 22, 24}, {22, 30, 22, 31}}},
                                                   {Tone::Busy, {{22, 13, 22, 23}, {22, 23, 28, 26}}},
                                                   {Tone::Neutral,
                                                    {{15, 15, 29, 15},
                                                     {29, 15, 29, 29},
                                                     {29, 29, 15, 29},
                                                     {15, 29, 15, 15},
                                                     {19, 11, 19, 15},
                                                     {25, 11, 25, 15},
                                                     {19, 29, 19, 33},
                                                     {25, 29, 25, 33}}}};
    constexpr int fullCircle = 360 * 16;
    const QRectF ring(2, 2, 40, 40);
    const auto ink = toneColour(tone, palette);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(square.topLeft());
    painter.scale(square.width() / 44, square.height() / 44);
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(palette.color(QPalette::Mid), 3));
    painter.drawEllipse(ring);
    painter.setPen(QPen(ink, 3.4, Qt::SolidLine, Qt::RoundCap));
    painter.drawArc(ring, fullCircle / 4, -static_cast<int>(progress.value_or(1) * fullCircle));
    painter.setPen(QPen(ink, tone == Tone::Neutral ? 1.6 : 3, Qt::SolidLine, Qt::RoundCap));
    if (progress) {
        auto font = painter.font();
        font.setPixelSize(10);
        font.setBold(true);
        painter.setFont(font);
        painter.drawText(ring, Qt::AlignCenter, QString::number(static_cast<int>(100 * *progress)) + '%');
    } else if (tone == Tone::Partial) {
        painter.setBrush(ink);
        painter.drawChord(QRectF(12, 12, 20, 20), fullCircle / 4, fullCircle / 2);
    } else {
        painter.drawLines(strokes[tone]);
    }
    painter.restore();
}

QPixmap toneIcon(Tone tone) {
    if (tone == Tone::Neutral)
        return {};
    constexpr int side = 16;
    QPixmap icon(QSize(side, side) * qApp->devicePixelRatio());
    icon.setDevicePixelRatio(qApp->devicePixelRatio());
    icon.fill(Qt::transparent);
    QPainter painter(&icon);
    drawDial(painter, {0, 0, side, side}, tone, QApplication::palette());
    return icon;
}

void drawLabels(QPainter& painter, const QRectF& rect, const std::vector<std::string>& labels,
                const QPalette& palette) {
    auto pill = rect;
    const auto fill = palette.color(QPalette::Window);
    for (const auto& label : labels) {
        pill.setWidth(painter.fontMetrics().horizontalAdvance(qs(label)) + rect.height());
        if (pill.right() > rect.right())
            return;
        drawCard(painter, pill, fill, fill, 1, rect.height() / 2);
        painter.setPen(toneColour(Tone::Neutral, palette));
        painter.drawText(pill, Qt::AlignCenter, qs(label));
        pill.moveLeft(pill.right() + rect.height() / 4);
    }
}

void Card::setTone(Tone tone) {
    tone_ = tone;
    update();
}

void Card::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    drawCard(painter, rect(), palette().color(QPalette::Base),
             tone_ == Tone::Bad ? toneColour(tone_, palette()) : palette().color(QPalette::Mid));
}

} // namespace vrs
