#include "theme.h"

#include "flat_style.h"

#include <QApplication>
#include <QSettings>
#include <array>
#include <cmath>
#include <utility>

namespace vrs {
namespace {

constexpr auto toneProperty = "tone";

bool isDark(const QPalette& palette) {
    return palette.color(QPalette::Window).lightness() < 128;
}

void applyInk(QWidget* widget, const QPalette& background) {
    const auto property = widget->property(toneProperty);
    QPalette ink;
    if (const auto tone = static_cast<Tone>(property.toInt()); tone != Tone::Neutral)
        ink.setColor(QPalette::WindowText, toneColour(tone, background));
    if (property.isValid())
        widget->setPalette(ink);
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

} // namespace

QPalette paletteFor(bool dark) {
    const auto pick = [dark](QRgb light, QRgb night) { return QColor(dark ? night : light); };
    QPalette palette(pick(0xFFFFFF, 0x1D222D), pick(0xF2F4F8, 0x12151C));
    palette.setColor(QPalette::Base, pick(0xFFFFFF, 0x1D222D));
    palette.setColor(QPalette::AlternateBase, pick(0xF7F9FC, 0x232936));
    palette.setColor(QPalette::Mid, pick(0xDDE2EA, 0x343C4C));
    palette.setColor(QPalette::Highlight, pick(0x2260E0, 0x2F6FE4));
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::PlaceholderText, pick(0x566074, 0xA3ADBF));
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
        palette.setColor(role, pick(0x161C28, 0xE8EBF0));
        palette.setColor(QPalette::Disabled, role, pick(0x7C8596, 0x838C9D));
    }
    return palette;
}

void applyTheme(Theme theme) {
    const bool followsDark = systemIsDark();
    if (static bool styled = false; !std::exchange(styled, true))
        QApplication::setStyle(new FlatStyle);
    QApplication::setPalette(paletteFor(theme == Theme::Dark || (theme == Theme::System && followsDark)));
    for (auto* widget : QApplication::allWidgets())
        applyInk(widget, QApplication::palette());
}

QColor toneColour(Tone tone, const QPalette& palette) {
    constexpr std::array<QRgb, 6> light{0x566074, 0x2260E0, 0x0E7F3C, 0x5B47B3, 0x9A6000, 0xC62828};
    constexpr std::array<QRgb, 6> dark{0xA3ADBF, 0x6CA2FF, 0x45D483, 0xB7A9F7, 0xEDB54C, 0xFF7A70};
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
    applyInk(widget, QApplication::palette());
}

QImage sharpPicture(QWidget& widget, QSize size, const QColor& ground) {
    widget.setAttribute(Qt::WA_DontShowOnScreen);
    widget.setPalette(paletteFor(false));
    for (auto* child : widget.findChildren<QWidget*>())
        applyInk(child, widget.palette());
    widget.setFixedSize(size);
    widget.show();
    QApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
    constexpr int sharpness = 3;
    QImage picture(widget.size() * sharpness, QImage::Format_RGB32);
    picture.setDevicePixelRatio(sharpness);
    picture.fill(ground);
    widget.render(&picture, {}, {}, QWidget::DrawChildren);
    // On a Windows printer, Qt would shrink each tile of the picture by this ratio.
    picture.setDevicePixelRatio(1);
    return picture;
}

QLabel* caption(const QString& text) {
    auto* label = plainLabel(text);
    label->setForegroundRole(QPalette::PlaceholderText);
    return label;
}

} // namespace vrs
