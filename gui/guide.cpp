#include "guide.h"

#include "language.h"

#include <QFile>
#include <QShortcut>
#include <QTextBrowser>
#include <QTextTable>

namespace vrs {
namespace {

// Qt sets Markdown tightly, and gives its tables double borders.
void spaceOut(QTextDocument& document, const QColor& rule) {
    for (auto block = document.begin(); block.isValid(); block = block.next()) {
        QTextCursor cursor(block);
        auto format = block.blockFormat();
        format.setTopMargin(format.headingLevel() > 1 ? 22 : cursor.currentTable() != nullptr ? 0 : 8);
        format.setLineHeight(120, QTextBlockFormat::ProportionalHeight);
        cursor.setBlockFormat(format);
    }
    for (auto* frame : document.rootFrame()->childFrames())
        if (auto* table = qobject_cast<QTextTable*>(frame)) {
            auto format = table->format();
            format.setBorderCollapse(true);
            format.setBorderBrush(rule);
            format.setBorderStyle(QTextFrameFormat::BorderStyle_Solid);
            format.setCellPadding(5);
            format.setTopMargin(8);
            table->setFormat(format);
        }
}

} // namespace

void showGuide(QWidget* parent) {
    auto* guide = new QTextBrowser(parent);
    guide->setWindowFlag(Qt::Window);
    guide->setAttribute(Qt::WA_DeleteOnClose);
    guide->setWindowTitle(QObject::tr("VRAMscope guide"));
    guide->document()->setDocumentMargin(18);
    if (QFile text(":/translations/guide_" + installedLanguage() + ".md"); text.open(QIODevice::ReadOnly))
        guide->setMarkdown(QString::fromUtf8(text.readAll()));
    spaceOut(*guide->document(), guide->palette().color(QPalette::Mid));
    QObject::connect(new QShortcut(Qt::Key_Escape, guide), &QShortcut::activated, guide, &QWidget::close);
    guide->resize(QSize(760, 620).boundedTo(parent->size()));
    guide->show();
}

} // namespace vrs
