#pragma once

#include <QColor>
#include <QLabel>
#include <QPalette>

#include "report/table.h"
#include <string>

namespace vrs {

enum class Theme { System, Light, Dark };

void applyTheme(Theme theme);

/// Readable as text on the palette's background.
QColor toneColour(Tone tone, const QPalette& palette);
/// A faint wash of the same, as a background.
QColor toneWash(Tone tone, const QPalette& palette);

inline QString qs(const std::string& text) {
    return QString::fromStdString(text);
}

/// A label that never takes its text for markup.
QLabel* plainLabel(const QString& text = {}, double fontScale = 1, bool bold = false);
/// The same, wrapped and selectable.
QLabel* paragraph(const QString& text = {});

/// Colours a label's text, also after the theme has changed. Neutral is the usual colour of text.
void setInk(QWidget* widget, Tone tone);
/// The sign for a tone, drawn since no font is sure to have it.
void drawToneIcon(QPainter& painter, const QRectF& square, Tone tone, const QPalette& palette);

} // namespace vrs
