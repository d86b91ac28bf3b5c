#include "guide.h"

#include <embedded/guideText.h>

#include <QShortcut>
#include <QTextBrowser>

namespace vrs {

void showGuide(QWidget* parent) {
    auto* guide = new QTextBrowser(parent);
    guide->setWindowFlag(Qt::Window);
    guide->setAttribute(Qt::WA_DeleteOnClose);
    guide->setWindowTitle(QObject::tr("VRAMscope guide"));
    guide->document()->setDocumentMargin(18);
    guide->setMarkdown(QString::fromUtf8(embedded::guideText));
    QObject::connect(new QShortcut(Qt::Key_Escape, guide), &QShortcut::activated, guide, &QWidget::close);
    guide->resize(760, 620);
    guide->show();
}

} // namespace vrs
