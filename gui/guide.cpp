#include "guide.h"

#include "language.h"

#include <QFile>
#include <QShortcut>
#include <QTextBrowser>

namespace vrs {

void showGuide(QWidget* parent) {
    auto* guide = new QTextBrowser(parent);
    guide->setWindowFlag(Qt::Window);
    guide->setAttribute(Qt::WA_DeleteOnClose);
    guide->setWindowTitle(QObject::tr("VRAMscope guide"));
    guide->document()->setDocumentMargin(18);
    if (QFile text(":/translations/guide_" + installedLanguage() + ".md"); text.open(QIODevice::ReadOnly))
        guide->setMarkdown(QString::fromUtf8(text.readAll()));
    QObject::connect(new QShortcut(Qt::Key_Escape, guide), &QShortcut::activated, guide, &QWidget::close);
    guide->resize(QSize(760, 620).boundedTo(parent->size()));
    guide->show();
}

} // namespace vrs
