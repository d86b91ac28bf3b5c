#include "details_tabs.h"

#include "base/text.h"
#include "chart_view.h"
#include "theme.h"
#include "wording/facts.h"
#include "wording/verdict_text.h"

#include <QPushButton>
#include <QScrollArea>
#include <QVBoxLayout>
#include <iterator>

namespace vrs {
namespace {

QScrollArea* scrolled(QWidget* content) {
    auto* area = new QScrollArea;
    area->setWidget(content);
    area->setWidgetResizable(true);
    area->setFrameShape(QFrame::NoFrame);
    area->setBackgroundRole(QPalette::Base);
    return area;
}

} // namespace

DetailsTabs::DetailsTabs()
    : tests(new TestsTab), errors_(new TableView(tr("Sampled errors"))), errorsCaption_(paragraph()),
      allErrors_(new QPushButton(tr("Show a&ll"))) {
    setAccessibleName(tr("Details"));
    addEvidence();
    addPage(tr("Tests"), tests, {}, [this] { tests->showRecord(record_); });

    auto* timeline = new ChartView(tr("Timeline"), true);
    auto* timelineHint = paragraph();
    addPage(tr("T&imeline"), scrolled(timeline), {timelineHint}, [this, timeline, timelineHint] {
        std::vector<Chart> charts;
        std::ranges::copy_if(timelineCharts(record_), std::back_inserter(charts),
                             [&](const Chart& chart) { return charts.size() < 2 || !chart.series.empty(); });
        timelineHint->setText(
            QStringList{tr("Scroll to zoom, drag to move, double-click to see all."),
                        charts.size() > 2 ? QString() : tr("This device gives no temperatures or clocks."),
                        qs(thinningText(record_))}
                .join(' '));
        timeline->setMinimumHeight(80 * static_cast<int>(charts.size()));
        timeline->setCharts(std::move(charts));
    });
    auto* bits = new ChartView(tr("Wrong bits by position and direction"), false);
    addPage(tr("&Bits"), bits, {}, [this, bits] { bits->setCharts({wrongBits(record_)}); });

    errors_->showTable(placeTable({}));
    addPage(tr("&Errors"), errors_, {errorsCaption_, allErrors_}, [this] { updateErrors(); });
    addCard();

    connect(allErrors_, &QPushButton::clicked, this, [this] { filterErrors(std::nullopt); });
    connect(this, &QTabWidget::currentChanged, this, &DetailsTabs::updatePage);
}

void DetailsTabs::addPage(const QString& title, QWidget* content, const std::vector<QWidget*>& footer,
                          std::function<void()> update) {
    updates_.push_back(std::move(update));
    auto* page = new QWidget;
    auto* layout = new QVBoxLayout(page);
    auto* row = new QHBoxLayout;
    layout->addWidget(content, 1);
    layout->addLayout(row);
    for (auto* widget : footer)
        row->addWidget(widget, widget == footer.front() ? 1 : 0);
    addTab(page, title);
}

void DetailsTabs::showRecord(const RunRecord& record) {
    if (record.start != record_.start)
        regionFilter_.reset();
    record_ = record;
    updatePage();
}

void DetailsTabs::showEvent(QShowEvent* event) {
    QTabWidget::showEvent(event);
    updatePage();
}

void DetailsTabs::updatePage() {
    if (isVisible())
        updates_.at(currentIndex())();
}

void DetailsTabs::filterErrors(std::optional<Range> offsets) {
    regionFilter_ = offsets;
    setCurrentWidget(errors_->parentWidget());
    updateErrors();
}

void DetailsTabs::updateErrors() {
    auto samples = record_.samples;
    auto words = record_.errors.words;
    QString where;
    if (const auto size = record_.coverage.regionBytes; regionFilter_ && size > 0) {
        const auto isOutside = [&](std::uint64_t offset) {
            return offset - regionFilter_->begin >= regionFilter_->bytes();
        };
        std::erase_if(samples, [&](const ErrorSample& sample) { return isOutside(sample.offset); });
        for (const auto& [region, count] : record_.errors.regions)
            words -= isOutside(region * size) ? count : 0;
        where = tr("In the %1 from offset %2:")
                    .arg(qs(formatBytes(regionFilter_->bytes())), qs(formatOffset(regionFilter_->begin))) +
                ' ';
    }
    errors_->showTable(placeTable(samples));
    errorsCaption_->setText(where + (words == 0 ? tr("There are no wrong words to list.")
                                                : tr("%1 of %2 wrong words were sampled. All are counted.")
                                                      .arg(qs(formatCount(samples.size())), qs(formatCount(words)))));
    allErrors_->setVisible(regionFilter_.has_value());
}

void DetailsTabs::addEvidence() {
    auto* text = paragraph();
    text->setObjectName("evidence");
    text->setAlignment(Qt::AlignTop);
    text->setMargin(10);
    auto* channels = new ChartView(tr("Failing places by memory channel"), false);
    auto* page = new QWidget;
    auto* layout = new QHBoxLayout(page);
    layout->addWidget(scrolled(text), 3);
    layout->addWidget(channels, 2);
    addPage(tr("Evidence"), page, {}, [this, text, channels] {
        text->setText(record_.start.version.empty() ? tr("What a test finds is explained here.")
                                                    : qs(joined(evidenceOf(record_), "\n\n")));
        channels->setVisible(!record_.followUp.placesByChannel.empty());
        channels->setCharts({placesByChannel(record_)});
    });
}

void DetailsTabs::addCard() {
    auto* claims = new TableView(tr("Claimed and measured"));
    addPage(tr("C&ard"), claims, {}, [this, claims] {
        auto table = claimsTable(record_);
        for (const auto& fact : cardFacts(record_))
            table.add({fact.label, fact.value, ""});
        claims->showTable(table);
    });
    auto* run = new TableView(tr("Run"));
    addPage(tr("Run"), run, {}, [this, run] {
        Table table{{say("Item"), say("Value")}};
        for (const auto& facts : {runFacts(record_), sensorFacts(record_)})
            for (const auto& fact : record_.start.version.empty() ? Facts() : facts)
                table.add({fact.label, fact.value}, fact.tone);
        run->showTable(table);
    });
}

} // namespace vrs
