#include "share_picture.h"

#include "base/text.h"
#include "chart_view.h"
#include "drawing.h"
#include "wording/cards.h"
#include "wording/charts.h"
#include "wording/glance.h"
#include "wording/tuning_text.h"

#include <QApplication>
#include <QPainter>

namespace vrs {

QImage sharePicture(const std::vector<RunRecord>& records, std::size_t shown) {
    const auto& record = records.at(shown);
    const auto light = paletteFor(false);
    const auto text = verdictOfCard(records, shown);
    const auto tone = text.tone;
    const auto ink = light.color(QPalette::Text);
    const auto faint = toneColour(Tone::Neutral, light);
    QImage picture(1200, 630, QImage::Format_RGB32);
    picture.fill(light.color(QPalette::Window));
    QPainter painter(&picture);
    // Text that is too long gets smaller, and is never cut.
    const auto write = [&](const QString& words, QRect box, int pixels, const QColor& colour, bool bold = false) {
        auto font = QApplication::font();
        font.setBold(bold);
        do
            font.setPixelSize(pixels--);
        while (pixels > 9 && !box.contains(QFontMetrics(font).boundingRect(box, Qt::TextWordWrap, words)) &&
               !words.isEmpty());
        painter.setFont(font);
        painter.setPen(colour);
        painter.drawText(box, Qt::TextWordWrap | Qt::AlignVCenter, words);
    };
    const auto sheet = [&](const QRect& box, Tone edge) {
        drawCard(painter, box, Qt::white, edge == Tone::Bad ? toneColour(edge, light) : light.color(QPalette::Mid), 2,
                 16);
    };

    write(qs(joined({records.size() > 1 ? resultTitle(records) : "", record.start.device.name}, " · ")),
          {40, 12, 1120, 56}, 42, ink, true);
    sheet({40, 74, 1120, 208}, Tone::Neutral);
    drawDial(painter, {72, 113, 130, 130}, tone, light);
    write(qs(text.answer), {232, 86, 900, 62}, 46, toneColour(tone, light), true);
    write(qs(tone == Tone::Good                                    ? text.scope
             : tone == Tone::Partial && !record.start.plan.tunes() ? text.reason
                                                                   : joined({text.action, text.reason}, " ")),
          {232, 150, 900, 68}, 24, ink);
    auto small = QApplication::font();
    small.setPixelSize(21);
    painter.setFont(small);
    drawLabels(painter, {232, 228, 900, 40}, coverageLabels(record), light);

    if (const auto curve = record.start.plan.tunes() ? stepChart(record) : focusRate(record); !curve.series.empty()) {
        ChartView view(qs(curve.title), false);
        small.setPixelSize(17);
        view.setFont(small);
        view.setCharts({curve});
        const QSize size(1120, 248);
        painter.drawImage(40, 292,
                          sharpPicture(view, size, light.color(QPalette::Window))
                              .scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
    } else {
        int left = 40;
        for (const auto& part : partTiles(record)) {
            sheet({left, 314, 211, 140}, part.tone);
            write(qs(part.name), {left + 18, 328, 178, 30}, 21, faint);
            write(capitalised(part.state), {left + 18, 360, 178, 44}, 32,
                  part.tone == Tone::Neutral ? faint : toneColour(part.tone, light), true);
            write(qs(part.detail), {left + 18, 408, 178, 30}, 21,
                  part.tone >= Tone::Warning ? toneColour(part.tone, light) : faint);
            left += 227;
        }
        const auto figures = liveBandwidth(record);
        write(qs(figures.remark), {40, 478, 1120, 40}, 28,
              figures.remarkTone == Tone::Neutral ? ink : toneColour(figures.remarkTone, light), true);
    }
    write(qs(joined({record.start.device.pciAddress,
                     record.card.serial.empty() ? "" : say("Serial number {}", record.card.serial),
                     record.start.plan.note},
                    " · ")),
          {40, 544, 1120, 40}, 22, ink);
    write(qs(say("VRAMscope {} · {}", record.start.version, timeText(record.start.unixSeconds))), {40, 584, 1120, 34},
          22, faint);
    return picture;
}

} // namespace vrs
