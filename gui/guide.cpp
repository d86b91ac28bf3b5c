#include "guide.h"

#include <embedded/guideText.h>

#include <QRegularExpression>
#include <QShortcut>
#include <QTextBrowser>

namespace vrs {
namespace {

// The Qt that is built for Windows has no Markdown reader. This knows only what the guide uses.
QString guideHtml() {
    static const std::vector<std::pair<const char*, const char*>> rules{
        {R"(\[([^\]]*)\]\([^)]*\))", R"(\1)"},
        {R"(\*\*([^*]+)\*\*)", R"(<b>\1</b>)"},
        {R"(`([^`]+)`)", R"(<code>\1</code>)"},
        {R"(^# (.*))", R"(<h1>\1</h1>)"},
        {R"(^## (.*))", R"(<h2>\1</h2>)"},
        {R"(^\| (.*) \|\n\|---.*)",
         R"(<table border="1" cellspacing="0" cellpadding="4"><tr style="font-weight: bold"><td>\1</tr>)"},
        {R"(^\| (.*) \|\n\n)", "<tr><td>\\1</table>\n\n"},
        {R"(^\| (.*) \|$)", R"(<tr><td>\1)"},
        {R"( \| )", "<td>"},
        {R"(^- )", "<p>• "},
        {R"(\n\n(?!<[ht]))", "<p>"}};
    auto html = QString::fromUtf8(embedded::guideText).toHtmlEscaped();
    for (const auto& [pattern, replacement] : rules)
        html.replace(QRegularExpression(pattern, QRegularExpression::MultilineOption), replacement);
    return html;
}

} // namespace

void showGuide(QWidget* parent) {
    auto* guide = new QTextBrowser(parent);
    guide->setWindowFlag(Qt::Window);
    guide->setAttribute(Qt::WA_DeleteOnClose);
    guide->setWindowTitle(QObject::tr("VRAMscope guide"));
    guide->document()->setDocumentMargin(18);
    guide->setHtml(guideHtml());
    QObject::connect(new QShortcut(Qt::Key_Escape, guide), &QShortcut::activated, guide, &QWidget::close);
    guide->resize(760, 620);
    guide->show();
}

} // namespace vrs
