#include "theme.h"

#include <QApplication>
#include <QSettings>
#include <QStyle>

#include <QHash>
#include <QPainter>
#include <QProxyStyle>
#include <QStyleOption>
#include <array>
#include <cmath>
#include <utility>

namespace vrs {
namespace {

constexpr auto toneProperty = "tone";

bool isDark(const QPalette& palette) {
    return palette.color(QPalette::Window).lightness() < 128;
}

// Qt 6.4 follows a Linux desktop's palette, but not Windows' dark mode.
bool systemIsDark() {
#ifdef _WIN32
    const QSettings registry(R"(HKEY_CURRENT_USER\Software\Microsoft\Windows\CurrentVersion\Themes\Personalize)",
                             QSettings::NativeFormat);
    return registry.value("AppsUseLightTheme", 1).toInt() == 0;
#else
    static const bool dark = isDark(QApplication::palette());
    return dark;
#endif
}

// Fusion derives a tick box's outline from the background, which makes it invisible in dark colours.
class VisibleBoxes : public QProxyStyle {
public:
    VisibleBoxes() : QProxyStyle("Fusion") {}

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override {
        QProxyStyle::drawPrimitive(element, option, painter, widget);
        if (element != PE_IndicatorCheckBox && element != PE_IndicatorItemViewItemCheck)
            return;
        painter->save();
        painter->setPen(option->palette.color(QPalette::PlaceholderText));
        painter->setBrush(Qt::NoBrush);
        painter->drawRect(option->rect.adjusted(0, 0, -1, -1));
        painter->restore();
    }
};

QPalette paletteFor(bool dark) {
    const auto pick = [dark](QRgb light, QRgb night) { return QColor(dark ? night : light); };
    QPalette palette(pick(0xF7F8FA, 0x343A46), pick(0xF1F3F6, 0x20242C));
    palette.setColor(QPalette::Base, pick(0xFFFFFF, 0x171A20));
    palette.setColor(QPalette::AlternateBase, pick(0xF6F8FB, 0x1D2129));
    palette.setColor(QPalette::Mid, pick(0xD5DAE3, 0x3C4351));
    palette.setColor(QPalette::Highlight, pick(0x1F62C4, 0x2F6FD0));
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::PlaceholderText, pick(0x566074, 0xA3ADBF));
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
        palette.setColor(role, pick(0x1C2330, 0xE8EBF0));
        palette.setColor(QPalette::Disabled, role, pick(0x7C8596, 0x838C9D));
    }
    return palette;
}

} // namespace

void applyTheme(Theme theme) {
    const bool followsDark = systemIsDark();
    // Fusion is the one style that takes a palette on every system.
    if (static bool styled = false; !std::exchange(styled, true))
        QApplication::setStyle(new VisibleBoxes);
    QApplication::setPalette(paletteFor(theme == Theme::Dark || (theme == Theme::System && followsDark)));
    for (auto* widget : QApplication::allWidgets())
        if (const auto tone = widget->property(toneProperty); tone.isValid())
            setInk(widget, static_cast<Tone>(tone.toInt()));
}

QColor toneColour(Tone tone, const QPalette& palette) {
    constexpr std::array<QRgb, 6> light{0x566074, 0x1F62C4, 0x17703A, 0x5B47B3, 0x8A5A00, 0xB3261E};
    constexpr std::array<QRgb, 6> dark{0xA3ADBF, 0x74AAFA, 0x62CF8A, 0xB7A9F7, 0xEDB54C, 0xFF8A80};
    return (isDark(palette) ? dark : light).at(static_cast<std::size_t>(tone));
}

QColor toneWash(Tone tone, const QPalette& palette) {
    const auto base = palette.color(QPalette::Base);
    const auto ink = toneColour(tone, palette);
    constexpr float strength = 0.12F;
    return QColor::fromRgbF(std::lerp(base.redF(), ink.redF(), strength),
                            std::lerp(base.greenF(), ink.greenF(), strength),
                            std::lerp(base.blueF(), ink.blueF(), strength));
}

QLabel* plainLabel(const QString& text, double fontScale, bool bold) {
    auto* label = new QLabel(text);
    label->setTextFormat(Qt::PlainText);
    auto font = label->font();
    font.setPointSizeF(font.pointSizeF() * fontScale);
    font.setBold(bold);
    label->setFont(font);
    return label;
}

QLabel* paragraph(const QString& text) {
    auto* label = plainLabel(text);
    label->setWordWrap(true);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    return label;
}

void setInk(QWidget* widget, Tone tone) {
    widget->setProperty(toneProperty, static_cast<int>(tone));
    QPalette ink;
    if (tone != Tone::Neutral)
        ink.setColor(QPalette::WindowText, toneColour(tone, QApplication::palette()));
    widget->setPalette(ink);
}

void drawToneIcon(QPainter& painter, const QRectF& square, Tone tone, const QPalette& palette) {
    // In a square of 44. Neutral is a chip with its pins.
    static const QHash<Tone, QList<QLine>> strokes{{Tone::Good, {{12, 23, 19, 30}, {19, 30, 32, 15}}},
                                                   {Tone::Bad, {{14, 14, 30, 30}, {30, 14, 14, 30}}},
                                                   {Tone::Warning, {{22, 11, 22, 24}, {22, 32, 22, 33}}},
                                                   {Tone::Busy, {{22, 11, 22, 23}, {22, 23, 30, 27}}},
                                                   {Tone::Neutral,
                                                    {{14, 14, 30, 14},
                                                     {30, 14, 30, 30},
                                                     {30, 30, 14, 30},
                                                     {14, 30, 14, 14},
                                                     {19, 9, 19, 14},
                                                     {25, 9, 25, 14},
                                                     {19, 30, 19, 35},
                                                     {25, 30, 25, 35},
                                                     {9, 19, 14, 19},
                                                     {9, 25, 14, 25},
                                                     {30, 19, 35, 19},
                                                     {30, 25, 35, 25}}}};
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(square.topLeft());
    painter.scale(square.width() / 44, square.height() / 44);
    painter.setPen(Qt::NoPen);
    painter.setBrush(toneColour(tone, palette));
    painter.drawEllipse(0, 0, 44, 44);
    painter.setPen(QPen(palette.color(QPalette::Base), tone == Tone::Neutral ? 2 : 4, Qt::SolidLine, Qt::RoundCap));
    painter.drawLines(strokes[tone]);
    if (tone == Tone::Partial) {
        const QRect dial(11, 11, 22, 22);
        painter.setPen(QPen(palette.color(QPalette::Base), 2.5));
        painter.drawEllipse(dial);
        painter.setBrush(palette.color(QPalette::Base));
        painter.drawChord(dial, 90 * 16, 180 * 16);
    }
    painter.restore();
}

} // namespace vrs
