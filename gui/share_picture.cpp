#include "share_picture.h"

#include "base/text.h"
#include "report/facts.h"
#include "report/verdict_text.h"
#include "theme.h"

#include <QApplication>
#include <QPainter>

namespace vrs {

QImage sharePicture(const RunRecord& record) {
    const QPalette light(Qt::white, Qt::white);
    const auto tone = toneOf(record);
    const auto text = verdictText(record);
    const QColor ink(0x1C2330);
    const auto faint = toneColour(Tone::Neutral, light);
    QImage picture(1200, 630, QImage::Format_RGB32);
    picture.fill(Qt::white);
    QPainter painter(&picture);
    // Text that is too long gets smaller, and is never cut.
    const auto write = [&](const std::string& words, QRect box, int pixels, const QColor& colour, bool bold = false) {
        auto font = QApplication::font();
        font.setBold(bold);
        do
            font.setPixelSize(pixels--);
        while (pixels > 9 && QFontMetrics(font).boundingRect(box, Qt::TextWordWrap, qs(words)).height() > box.height());
        painter.setFont(font);
        painter.setPen(colour);
        painter.drawText(box, Qt::TextWordWrap | Qt::AlignVCenter, qs(words));
    };

    painter.fillRect(0, 100, 1200, 170, toneWash(tone, light));
    write(record.start.device.name, {48, 24, 1104, 60}, 42, ink, true);
    drawToneIcon(painter, {48, 137, 96, 96}, tone, light);
    write(text.answer, {170, 118, 990, 66}, 46, toneColour(tone, light), true);
    write(tone == Tone::Good ? text.scope : text.reason, {170, 186, 990, 68}, 24, ink);

    const auto writeRow = [&](const Facts& facts, int top, int pixels, std::initializer_list<int> lefts) {
        const auto* left = lefts.begin();
        for (const auto& fact : facts) {
            const int width = left[1] - left[0] - 12;
            write(fact.label, {*left, top, width, 28}, 20, faint);
            write(fact.value, {*left++, top + 28, width, pixels + 12}, pixels, ink, true);
        }
    };
    writeRow(keyFigures(record), 300, 30, {48, 352, 502, 792, 992, 1190});
    writeRow(partFacts(record), 400, 26, {48, 352, 502, 792, 992});
    write(
        joined({record.card.serial.empty() ? "" : say("Serial number {}", record.card.serial), record.start.plan.note},
               " · "),
        {48, 490, 1104, 56}, 22, ink);
    write(say("VRAMscope {} · {} test, {} · {}", record.start.version, presetText(record.start.plan),
              formatDuration(record.seconds), startTimeText(record)),
          {48, 566, 1104, 36}, 22, faint);
    return picture;
}

} // namespace vrs
