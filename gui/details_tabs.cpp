#include "details_tabs.h"

#include "base/text.h"
#include "theme.h"

#include <QPushButton>
#include <QVBoxLayout>

namespace vrs {

DetailsTabs::DetailsTabs(QSettings& settings)
    : tests(new TestsTab), history(new HistoryTab), options(new OptionsDialog(settings)),
      errors_(new TableView(tr("Sampled errors"))), errorsCaption_(paragraph()),
      allErrors_(new QPushButton(tr("Show a&ll regions"))), card_(new TableView(tr("Card and run"))) {
    setAccessibleName(tr("Details"));
    addPage(tr("&Tests"), tests, {}, [this] { tests->showRecord(record_); });

    auto* timeline = new ChartView(tr("Timeline"), true);
    auto* timelineHint = paragraph();
    addPage(tr("T&imeline"), timeline, {timelineHint}, [this, timeline, timelineHint] {
        const auto all = timelineCharts(record_);
        // Without sensors, the first two get the room.
        const bool sensors = !all[2].series.empty() || !all[3].series.empty();
        timeline->setCharts({all.begin(), sensors ? all.end() : all.begin() + 2});
        timelineHint->setText(QStringList{tr("Scroll or press + and - to zoom, drag to move, double-click to see all."),
                                          sensors ? QString() : tr("Temperatures and clocks are not available."),
                                          qs(thinningText(record_))}
                                  .join(' '));
    });

    auto* map = new MemoryMap;
    auto* mapHint = paragraph();
    addPage(tr("&Map"), map, {mapHint}, [this, map, mapHint] {
        map->setRegions(regionsOf(record_));
        mapHint->setText(record_.coverage.regionBytes == 0
                             ? tr("The map appears when a run starts.")
                             : tr("Each square is %1. Crossed squares have errors: click one to list them. Offsets are "
                                  "not physical addresses and cannot name a chip.")
                                   .arg(qs(formatBytes(record_.coverage.regionBytes))));
    });

    auto* bits = new ChartView(tr("Wrong bits by position and direction"), false);
    addPage(tr("&Bits"), bits, {}, [this, bits] { bits->setCharts({wrongBits(record_)}); });

    errors_->makeSortable();
    addPage(tr("&Errors"), errors_, {errorsCaption_, allErrors_}, [this] { updateErrors(); });
    addPage(tr("C&ard"), card_, {}, [this] { updateCard(); });
    addPage(tr("Histor&y"), history, {}, [] {});
    addPage(tr("&Options"), options, {}, [] {});

    connect(map, &MemoryMap::regionPicked, this, &DetailsTabs::filterErrors);
    connect(allErrors_, &QPushButton::clicked, this, [this] { filterErrors(std::nullopt); });
    connect(this, &QTabWidget::currentChanged, this, &DetailsTabs::updatePage);
}

void DetailsTabs::addPage(const QString& title, QWidget* content, const std::vector<QWidget*>& footer,
                          std::function<void()> update) {
    updates_.push_back(std::move(update));
    if (footer.empty()) {
        addTab(content, title);
        return;
    }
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

void DetailsTabs::setRunning(bool running) const {
    tests->setRunning(running);
    history->setRunning(running);
}

void DetailsTabs::showEvent(QShowEvent* event) {
    QTabWidget::showEvent(event);
    updatePage();
}

void DetailsTabs::updatePage() {
    if (isVisible())
        updates_.at(currentIndex())();
}

void DetailsTabs::filterErrors(std::optional<std::uint64_t> regionOffset) {
    regionFilter_ = regionOffset;
    setCurrentWidget(errors_->parentWidget());
    updateErrors();
}

void DetailsTabs::updateErrors() {
    auto samples = record_.samples;
    auto words = record_.errors.words;
    QString where;
    if (const auto size = record_.coverage.regionBytes; regionFilter_ && size > 0) {
        std::erase_if(samples, [&](const ErrorSample& sample) { return sample.offset - *regionFilter_ >= size; });
        const auto region = record_.errors.regions.find(static_cast<std::uint32_t>(*regionFilter_ / size));
        words = region == record_.errors.regions.end() ? 0 : region->second;
        where = tr("In the %1 from offset %2:").arg(qs(formatBytes(size)), qs(formatOffset(*regionFilter_))) + ' ';
    }
    errors_->setTable(sampleTable(samples));
    errorsCaption_->setText(where + tr("%1 of %2 wrong words were sampled. All are counted.")
                                        .arg(qs(formatCount(samples.size())), qs(formatCount(words))));
    allErrors_->setVisible(regionFilter_.has_value());
}

void DetailsTabs::updateCard() {
    auto facts = cardFacts(record_.start.device, record_.card);
    if (!record_.start.version.empty())
        for (const auto& more : {sensorFacts(record_), runFacts(record_)})
            facts.insert(facts.end(), more.begin(), more.end());
    Table table{{say("Item"), say("Value")}};
    for (const auto& fact : facts)
        table.rows.push_back({fact.label, fact.value});
    card_->setTable(table);
}

} // namespace vrs
