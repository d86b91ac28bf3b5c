#include "theme.h"

#include <QApplication>
#include <QSettings>
#include <QStyle>

#include <array>
#include <cmath>

namespace vrs {
namespace {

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
    if (QApplication::style()->name() != "fusion")
        QApplication::setStyle("Fusion");
    QApplication::setPalette(paletteFor(theme == Theme::Dark || (theme == Theme::System && followsDark)));
}

QColor toneColour(Tone tone, const QPalette& palette) {
    constexpr std::array<QRgb, 5> light{0x566074, 0x1F62C4, 0x17703A, 0x8A5A00, 0xB3261E};
    constexpr std::array<QRgb, 5> dark{0xA3ADBF, 0x74AAFA, 0x62CF8A, 0xEDB54C, 0xFF8A80};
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

} // namespace vrs
