// The shapes that the window and the shared picture are made of.
#pragma once

#include "theme.h"

#include <QWidget>
#include <optional>

namespace vrs {

void drawCard(QPainter& painter, const QRectF& rect, const QColor& fill, const QColor& edge, double edgeWidth = 1,
              double radius = 8);
/// A ring around the tone's sign, which is drawn since no font is sure to have it. With `progress`, it fills up to
/// that.
void drawDial(QPainter& painter, const QRectF& square, Tone tone, const QPalette& palette,
              std::optional<double> progress = {});
/// The same, small enough to stand before a word. Neutral has none.
QPixmap toneIcon(Tone tone);
/// A row of small rounded labels in the painter's font, from the left of `rect`.
void drawLabels(QPainter& painter, const QRectF& rect, const std::vector<std::string>& labels, const QPalette& palette);

/// A rounded sheet for other widgets to lie on.
class Card : public QWidget {
public:
    /// Bad colours its edge.
    void setTone(Tone tone);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Tone tone_ = Tone::Neutral;
};

} // namespace vrs
