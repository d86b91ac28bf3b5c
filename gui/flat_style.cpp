#include "flat_style.h"

#include "drawing.h"

#include <QPainter>
#include <QRegularExpression>
#include <QStyleOption>
#include <QWidget>

namespace vrs {
namespace {

bool isPrimary(const QStyleOption& option, const QWidget* widget) {
    return widget != nullptr && widget->property(primaryProperty).toBool() &&
           option.state.testFlag(QStyle::State_Enabled);
}

void drawField(QPainter& painter, const QStyleOption& option, bool primary) {
    const auto& palette = option.palette;
    const bool enabled = option.state.testFlag(QStyle::State_Enabled);
    const bool touched = enabled && option.state.testAnyFlags(QStyle::State_MouseOver | QStyle::State_Sunken);
    const auto accent = palette.color(QPalette::Highlight);
    const auto fill = primary ? accent.lighter(touched ? 112 : 100)
                              : palette.color(touched || !enabled ? QPalette::AlternateBase : QPalette::Base);
    if (option.state.testAnyFlags(QStyle::State_On) ||
        option.state.testFlags(QStyle::State_HasFocus | QStyle::State_KeyboardFocusChange))
        drawCard(painter, option.rect, fill,
                 primary || option.state.testFlag(QStyle::State_HasFocus) ? palette.color(QPalette::Text) : accent, 2);
    else
        drawCard(painter, option.rect, fill, primary ? fill : palette.color(QPalette::Mid));
}

// A translation names its Alt key in brackets, so that the key is the same in every language and keyboard layout.
QString withoutKey(QString text) {
    static const QRegularExpression key(R"(\(&[A-Z]\))");
    return text.remove(key);
}

int widthOfKey(const QStyleOption& option, const QString& text) {
    return option.fontMetrics.size(Qt::TextShowMnemonic, text).width() -
           option.fontMetrics.size(Qt::TextShowMnemonic, withoutKey(text)).width();
}

} // namespace

void FlatStyle::drawItemText(QPainter* painter, const QRect& rect, int flags, const QPalette& palette, bool enabled,
                             const QString& text, QPalette::ColorRole role) const {
    const bool hasKey = (flags & (Qt::TextShowMnemonic | Qt::TextHideMnemonic)) != 0;
    QProxyStyle::drawItemText(painter, rect, flags, palette, enabled, hasKey ? withoutKey(text) : text, role);
}

void FlatStyle::drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                              const QWidget* widget) const {
    const auto* button = qstyleoption_cast<const QStyleOptionButton*>(option);
    const auto* frame = qstyleoption_cast<const QStyleOptionFrame*>(option);
    if (element == PE_PanelButtonCommand) {
        if (button == nullptr || !button->features.testFlag(QStyleOptionButton::Flat) ||
            option->state.testAnyFlags(State_MouseOver | State_HasFocus))
            drawField(*painter, *option, isPrimary(*option, widget));
    } else if (element == PE_PanelLineEdit) {
        if (frame != nullptr && frame->lineWidth > 0)
            drawField(*painter, *option, false);
    } else if (element == PE_FrameTabWidget) {
        drawCard(*painter, option->rect, option->palette.color(QPalette::Base), option->palette.color(QPalette::Mid));
    } else if (element == PE_PanelScrollAreaCorner) {
        painter->fillRect(option->rect, option->palette.base());
    } else if (element != PE_FrameTabBarBase &&
               (element != PE_FrameFocusRect || widget == nullptr || !widget->inherits("QPushButton"))) {
        QProxyStyle::drawPrimitive(element, option, painter, widget);
    }
    // Fusion derives a tick box's outline from the background, which makes it invisible in dark colours.
    if (element == PE_IndicatorCheckBox || element == PE_IndicatorItemViewItemCheck)
        drawCard(*painter, option->rect, Qt::transparent, option->palette.color(QPalette::PlaceholderText), 1, 2);
}

void FlatStyle::drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                            const QWidget* widget) const {
    const auto& palette = option->palette;
    const auto& rect = option->rect;
    if (element == CE_TabBarTabShape) {
        if (option->state.testFlag(State_Selected))
            painter->fillRect(rect.left() + 10, rect.bottom() - 3, rect.width() - 20, 3, palette.highlight());
    } else if (const auto* bar = qstyleoption_cast<const QStyleOptionProgressBar*>(option); bar != nullptr) {
        const auto [track, fill] = std::pair(palette.color(QPalette::Mid), palette.color(QPalette::Highlight));
        drawCard(*painter, rect, track, track, 1, 5);
        drawCard(*painter, QRect(rect.topLeft(), QSize(rect.width() * bar->progress / bar->maximum, rect.height())),
                 fill, fill, 1, 5);
    } else if (element == CE_HeaderSection || element == CE_HeaderEmptyArea) {
        painter->fillRect(rect, palette.base());
        painter->fillRect(rect.left(), rect.bottom(), rect.width(), 1, palette.mid());
    } else if (const auto* header = qstyleoption_cast<const QStyleOptionHeader*>(option);
               header != nullptr && element == CE_HeaderLabel) {
        drawItemText(painter, rect, header->textAlignment.toInt(), palette, true, header->text,
                     QPalette::PlaceholderText);
    } else if (const auto* button = qstyleoption_cast<const QStyleOptionButton*>(option);
               button != nullptr && element == CE_PushButtonLabel && isPrimary(*option, widget)) {
        auto light = *button;
        light.palette.setColor(QPalette::ButtonText, Qt::white);
        QProxyStyle::drawControl(element, &light, painter, widget);
    } else {
        QProxyStyle::drawControl(element, option, painter, widget);
    }
}

void FlatStyle::drawComplexControl(ComplexControl control, const QStyleOptionComplex* option, QPainter* painter,
                                   const QWidget* widget) const {
    if (control == CC_ScrollBar) {
        painter->fillRect(option->rect, option->palette.base());
        const auto grey = option->palette.color(QPalette::Mid);
        return drawCard(*painter, subControlRect(control, option, SC_ScrollBarSlider, widget).adjusted(3, 3, -3, -3),
                        grey, grey, 1, 4);
    }
    if (control == CC_SpinBox)
        return drawField(*painter, *option, false);
    if (control != CC_ComboBox)
        return QProxyStyle::drawComplexControl(control, option, painter, widget);
    drawField(*painter, *option, false);
    const QPointF tip(option->rect.right() - 15, option->rect.center().y() + 3);
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    painter->setPen(QPen(option->palette.placeholderText(), 1.5));
    painter->drawPolyline(QPolygonF{tip + QPointF(-4, -4), tip, tip + QPointF(4, -4)});
    painter->restore();
}

QSize FlatStyle::sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& contents,
                                  const QWidget* widget) const {
    auto size = contents;
    if (const auto* button = qstyleoption_cast<const QStyleOptionButton*>(option))
        size.rwidth() -= widthOfKey(*option, button->text);
    if (const auto* tab = qstyleoption_cast<const QStyleOptionTab*>(option))
        size.rwidth() -= widthOfKey(*option, tab->text);
    const auto usual = QProxyStyle::sizeFromContents(type, option, size, widget);
    if (const auto* button = qstyleoption_cast<const QStyleOptionButton*>(option);
        button != nullptr && type == CT_PushButton && button->features.testFlag(QStyleOptionButton::Flat))
        return {size.width() + 24, option->fontMetrics.height() + 18};
    if (type == CT_PushButton || type == CT_ComboBox || type == CT_LineEdit || type == CT_SpinBox)
        return {usual.width() + 16, option->fontMetrics.height() + 18};
    return usual + QSize(0, type == CT_ItemViewItem || type == CT_HeaderSection ? 12 : type == CT_TabBarTab ? 8 : 0);
}

QRect FlatStyle::subElementRect(SubElement element, const QStyleOption* option, const QWidget* widget) const {
    const auto* frame = qstyleoption_cast<const QStyleOptionFrame*>(option);
    const int padding = element == SE_LineEditContents && frame != nullptr && frame->lineWidth > 0 ? 7 : 0;
    return QProxyStyle::subElementRect(element, option, widget).adjusted(padding, 0, -padding, 0);
}

QRect FlatStyle::subControlRect(ComplexControl control, const QStyleOptionComplex* option, SubControl part,
                                const QWidget* widget) const {
    if (control == CC_SpinBox)
        return part == SC_SpinBoxEditField ? option->rect.adjusted(8, 3, -8, -3) : QRect();
    return control == CC_ComboBox && part == SC_ComboBoxEditField
               ? option->rect.adjusted(10, 3, -26, -3)
               : QProxyStyle::subControlRect(control, option, part, widget);
}

int FlatStyle::styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                         QStyleHintReturn* answer) const {
    // Underlines would clutter every button. The guide lists the keys.
    return hint == SH_UnderlineShortcut || hint == SH_DialogButtonBox_ButtonsHaveIcons
               ? 0
               : QProxyStyle::styleHint(hint, option, widget, answer);
}

} // namespace vrs
