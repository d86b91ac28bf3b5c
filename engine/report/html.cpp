#include "report/reports.h"

#include "base/text.h"
#include "report/finding_text.h"
#include "report/svg.h"
#include "report/verdict_text.h"
#include "report/wording.h"

#include <embedded/reportTemplate.h>
#include <kainjow/mustache.hpp>

#include <algorithm>

namespace vrs {
namespace {

using Data = kainjow::mustache::data;
using Object = kainjow::mustache::object;

Data dataList(const auto& items, const auto& convert) {
    Data list(Data::type::list);
    for (const auto& item : items)
        list.push_back(convert(item));
    return list;
}

Data tableData(const std::string& title, const Table& table, const std::string& remark = {}) {
    const auto texts = [](const std::vector<std::string>& row) {
        return dataList(row, [](const auto& text) { return Data(text); });
    };
    return Object{{"title", title},
                  {"remark", remark},
                  {"headings", texts(table.headings)},
                  {"rows", dataList(table.rows, [&](const auto& row) { return Data("cells", texts(row)); })}};
}

Data factsData(const std::string& title, const Facts& facts) {
    return Object{{"title", title}, {"facts", dataList(facts, [](const Fact& f) {
                                         return Object{{"label", f.label}, {"value", f.value}};
                                     })}};
}

Data chartData(const Chart& chart) {
    Data keys(Data::type::list);
    for (std::size_t i = 0; chart.series.size() > 1 && i < chart.series.size(); ++i)
        keys.push_back(Object{{"style", fmt::format("{}{}", chart.barWidth > 0 ? "bar" : "line", i)},
                              {"name", chart.series[i].name}});
    if (!chart.shaded.empty())
        keys.push_back(Object{{"style", "shade"}, {"name", say("Throttled")}});
    return Object{{"title", chart.title}, {"axis", chart.xLabel}, {"keys", keys}, {"svg", chartSvg(chart)}};
}

Data chartsData(const RunRecord& record) {
    const auto timeline = timelineCharts(record);
    std::vector<Chart> charts{errorsPerIteration(record), timeline[1], timeline[2], timeline[3]};
    if (record.errors.words > 0)
        charts.insert(charts.end(), {timeline[0], wrongBits(record), placesByPart(record)});
    std::erase_if(charts, [](const Chart& chart) { return chart.series.empty(); });
    return dataList(charts, chartData);
}

Data tablesData(const RunRecord& record) {
    Data tables(Data::type::list);
    tables.push_back(tableData(say("Results by memory test"), testTable(record), thinningText(record)));
    const auto shown = std::span(record.samples).first(std::min<std::size_t>(record.samples.size(), 50));
    if (!shown.empty())
        tables.push_back(tableData(say("Errors"), sampleTable(shown),
                                   say("These are {} of the {} wrong words. Offsets count from the start of the "
                                       "tested memory; they are not physical addresses.",
                                       shown.size(), formatCount(record.errors.words))));
    return tables;
}

Data runData(const RunRecord& record) {
    const auto text = verdictText(record);
    const auto verdict = verdictOf(record);
    const auto regions = regionsOf(record);
    Data sheets(Data::type::list);
    sheets.push_back(factsData(say("Card"), cardFacts(record.start.device, record.card)));
    sheets.push_back(factsData(say("Run"), runFacts(record)));
    if (record.sensors != SensorReading{})
        sheets.push_back(factsData(say("Sensors"), sensorFacts(record)));
    return Object{
        {"device", deviceLabel(record.start.device)},
        {"verdict", verdictId(verdict)},
        {"icon", verdict == Verdict::Pass          ? "✓"
                 : verdict == Verdict::ErrorsFound ? "✕"
                                                   : "!"},
        {"headline", text.headline},
        {"scope", text.scope},
        {"nextStep", text.nextStep},
        {"notices", dataList(record.notices,
                             [](const Notice& n) {
                                 return Object{{"text", noticeText(n)}, {"warning", Data(n.warns())}};
                             })},
        {"findings", dataList(findingTexts(record),
                              [](const FindingText& f) {
                                  return Object{{"title", f.title}, {"evidence", f.evidence}, {"advice", f.nextStep}};
                              })},
        {"sheets", sheets},
        {"charts", chartsData(record)},
        {"map", regions.empty()
                    ? Data(false)
                    : Object{{"title", say("Map of the tested memory")},
                             {"svg", mapSvg(regions)},
                             {"remark", say("Each square is {}, from offset 0 at the top left. Crossed squares "
                                            "have errors; hollow ones were not tested.",
                                            formatBytes(record.coverage.regionBytes))}}},
        {"tables", tablesData(record)}};
}

std::string page(const std::string& title, bool simulated, const Data& overview, const Data& runs) {
    kainjow::mustache::mustache layout(embedded::reportTemplate);
    return layout.render(Object{
        {"pageTitle", title},
        {"simulated",
         simulated ? Data("banner", say("This report includes a SIMULATED fault, not a real one")) : Data(false)},
        {"overview", overview},
        {"runs", runs},
        {"footer",
         say("Made with VRAMscope. A pass means that no error showed in the memory tested, in the time tested.")}});
}

bool anySimulated(const Fleet& fleet) {
    return std::ranges::any_of(fleet, [](const FleetEntry& entry) { return entry.record.simulated(); });
}

} // namespace

std::string htmlReport(const Records& records) {
    Table overview{{say("Device"), say("Verdict")}};
    for (const auto& record : records)
        overview.rows.push_back({deviceLabel(record.start.device), verdictText(record).headline});
    return page(say("GPU memory test report"), std::ranges::any_of(records, &RunRecord::simulated),
                records.size() > 1 ? tableData(say("Overview"), overview) : Data(false), dataList(records, runData));
}

std::string fleetHtml(const Fleet& fleet) {
    const auto passed =
        std::ranges::count(fleet, Verdict::Pass, [](const FleetEntry& e) { return verdictOf(e.record); });
    return page(say("GPU memory test overview"), anySimulated(fleet),
                tableData(say("{} of {} runs passed; worst first", passed, fleet.size()), fleetTable(fleet)),
                Data(false));
}

} // namespace vrs
