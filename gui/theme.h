#pragma once

#include <QColor>
#include <QLabel>
#include <QPalette>

#include "wording/table.h"
#include <QImage>
#include <string>

namespace vrs {

enum class Theme { System, Light, Dark };

void applyTheme(Theme theme);
QPalette paletteFor(bool dark);

/// Readable as text on the palette's background.
QColor toneColour(Tone tone, const QPalette& palette);
/// A faint wash of the same, as a background.
QColor toneWash(Tone tone, const QPalette& palette);

inline QString qs(const std::string& text) {
    return QString::fromStdString(text);
}

inline QString capitalised(const std::string& text) {
    return qs(text).left(1).toUpper() + qs(text).mid(1);
}

/// A label that never takes its text for markup.
QLabel* plainLabel(const QString& text = {}, double fontScale = 1, bool bold = false);
/// The same, wrapped and selectable.
QLabel* paragraph(const QString& text = {});

/// A plain label in a fainter ink.
QLabel* caption(const QString& text = {});

/// Colours a label's text, also after the theme has changed. Neutral is the usual colour of text.
void setInk(QWidget* widget, Tone tone);
/// A widget that is not on the screen, in the light colours and at three times its size, for paper or a picture.
QImage sharpPicture(QWidget& widget, QSize size, const QColor& ground);

} // namespace vrs
