#include "comparison_sheet.h"

#include "base/text.h"
#include "chart_view.h"
#include "memory_map.h"
#include "result_panel.h"

#include <QBuffer>
#include <QDialogButtonBox>
#include <QGridLayout>
#include <QPainter>
#include <QPdfWriter>
#include <QPrintDialog>
#include <QPrinter>
#include <QPushButton>
#include <QScrollArea>

namespace vrs {
namespace {

QLabel* wrapped(QLabel* label, Tone tone = Tone::Neutral) {
    label->setWordWrap(true);
    setInk(label, tone);
    if (label->text().isEmpty())
        label->hide();
    return label;
}

QWidget* verdictCard(const ComparedRun& run) {
    auto* card = new Card;
    card->setTone(run.verdict.tone);
    auto* lines = new QVBoxLayout(card);
    lines->setContentsMargins(14, 10, 14, 10);
    lines->setSpacing(3);
    for (auto* label :
         {caption(qs(run.title)), wrapped(plainLabel(qs(run.verdict.headline), 1.4, true), run.verdict.tone),
          wrapped(plainLabel(qs(run.verdict.answer == run.verdict.headline ? "" : run.verdict.answer))),
          wrapped(caption(qs(run.parts)))})
        lines->addWidget(label);
    lines->addStretch();
    return card;
}

// Labels and not a TableView, which would scroll where paper cannot.
QWidget* factsCard(const Table& table) {
    auto* card = new Card;
    auto* grid = new QGridLayout(card);
    grid->setContentsMargins(14, 10, 14, 10);
    for (int column = 0; column < std::ssize(table.headings); ++column) {
        grid->setColumnStretch(column, column + 1 < std::ssize(table.headings) ? 3 : 1);
        grid->addWidget(caption(qs(table.headings[column])), 0, column);
        for (int row = 0; row < std::ssize(table.rows); ++row)
            grid->addWidget(wrapped(plainLabel(qs(table.rows[row][column]), 1, table.tones[row] != Tone::Neutral),
                                    table.tones[row]),
                            row + 1, column);
    }
    return card;
}

} // namespace

ComparisonSheet::ComparisonSheet(const Comparison& comparison) {
    auto* lead = new ResultPanel;
    lead->showMessage(comparison.lead.tone, qs(comparison.lead.answer), qs(comparison.lead.action),
                      qs(comparison.lead.reason));
    auto* sides = new QGridLayout;
    for (const int side : {0, 1}) {
        auto* map = new MemoryMap(40);
        map->showRecord(comparison.runs.at(side).record);
        map->setFocusPolicy(Qt::NoFocus);
        sides->addWidget(verdictCard(comparison.runs.at(side)), 0, side);
        sides->addWidget(map, 1, side);
        sides->setColumnStretch(side, 1);
    }
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(8);
    layout->addWidget(caption("VRAMscope · " + qs(comparison.title)));
    layout->addWidget(wrapped(plainLabel(qs(comparison.card), 1.3, true)));
    layout->addWidget(lead);
    layout->addWidget(wrapped(plainLabel(qs(comparison.warning), 1, true), Tone::Warning));
    layout->addLayout(sides);
    layout->addWidget(
        wrapped(plainLabel(comparison.note.empty() ? "" : qs(say("Note: {}", comparison.note)), 1, true)));
    layout->addWidget(factsCard(comparison.facts));
    if (!comparison.curve.series.empty()) {
        auto* curve = new ChartView(qs(comparison.curve.title), false);
        curve->setFixedHeight(240);
        curve->setCharts({comparison.curve});
        layout->addWidget(curve);
    }
    layout->addStretch(1);
}

void ComparisonSheet::print(const std::vector<Comparison>& comparisons, QPagedPaintDevice& paper) {
    constexpr int width = 740;
    paper.setPageMargins({12, 12, 12, 12}, QPageLayout::Millimeter);
    QPainter painter(&paper);
    for (const auto& comparison : comparisons) {
        if (&comparison != &comparisons.front())
            paper.newPage();
        ComparisonSheet sheet(comparison);
        // A picture, since a widget sizes its fonts for the screen and would be drawn with the paper's.
        const auto picture = sharpPicture(
            sheet, {width, std::max(sheet.heightForWidth(width), width * paper.height() / paper.width())}, Qt::white);
        const double scale = static_cast<double>(paper.height()) / sheet.height();
        painter.setRenderHint(QPainter::LosslessImageRendering);
        painter.drawImage(QRectF(QPointF(), QSizeF(sheet.size()) * scale), picture);
    }
}

std::string ComparisonSheet::asPdf(const std::vector<Comparison>& comparisons) {
    QBuffer file;
    file.open(QIODevice::WriteOnly);
    QPdfWriter writer(&file);
    writer.setTitle(qs(comparisons.front().title));
    print(comparisons, writer);
    return file.data().toStdString();
}

void ComparisonSheet::present(const Records& before, const Records& after, const QSettings& settings,
                              MessageLine& messages) {
    const auto comparisons = compareJournals(before, after, settings.value("private").toBool());
    auto* dialog = new QDialog(&messages);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setObjectName("comparison");
    dialog->setWindowTitle(qs(comparisons.front().title));
    auto* pages = new QWidget;
    auto* column = new QVBoxLayout(pages);
    column->setContentsMargins(6, 0, 6, 0);
    for (const auto& comparison : comparisons)
        column->addWidget(new ComparisonSheet(comparison));
    auto* area = new QScrollArea;
    area->setWidget(pages);
    area->setWidgetResizable(true);
    area->setFrameShape(QFrame::NoFrame);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    auto* printButton = buttons->addButton(tr("&Print…"), QDialogButtonBox::ActionRole);
    auto* saveButton = buttons->addButton(tr("&Save as PDF or HTML…"), QDialogButtonBox::ActionRole);
    connect(printButton, &QPushButton::clicked, dialog, [dialog, saveButton, &messages, comparisons] {
        QPrinter printer(QPrinter::HighResolution);
        printer.setDocName(qs(comparisons.front().title));
        if (printer.outputFormat() != QPrinter::NativeFormat) {
            saveButton->click();
            messages.tell(Tone::Warning, tr("No printer was found, so the page can only be saved."));
        } else if (QPrintDialog(&printer, dialog).exec() == QDialog::Accepted) {
            print(comparisons, printer);
        }
    });
    connect(saveButton, &QPushButton::clicked, dialog,
            [dialog, &messages, comparisons, name = ReportSaving::nameFor(after.front())] {
                dialog->accept();
                messages.save(
                    name + "-comparison",
                    {{tr("PDF (*.pdf)"), "pdf", [comparisons] { return asPdf(comparisons); }},
                     {tr("HTML report (*.html)"), "html", [comparisons] { return comparisonHtml(comparisons); }}});
            });
    auto* layout = new QVBoxLayout(dialog);
    layout->addWidget(area);
    layout->addWidget(buttons);
    dialog->resize(messages.window()->size() - QSize(30, 10));
    dialog->open();
}

} // namespace vrs
