#include "report/reports.h"

#include "base/text.h"
#include "report/svg.h"
#include "wording/cards.h"
#include "wording/glance.h"
#include "wording/pass_text.h"
#include "wording/tuning_text.h"
#include "wording/verdict_text.h"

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

constexpr std::array toneClasses{"neutral", "busy", "good", "partial", "warning", "bad"};

const char* classOf(Tone tone) {
    return toneClasses.at(static_cast<std::size_t>(tone));
}

// Written directly, since the template's own tree for thousands of rows would take gigabytes.
// The first `linkedRows` rows link to the runs' own sections.
std::string tableHtml(const Table& table, std::size_t linkedRows = 0) {
    const auto cellsOf = [&](const std::vector<std::string>& row, const char* tag, std::optional<std::size_t> link) {
        std::string html;
        for (std::size_t column = 0; column < row.size(); ++column) {
            const auto text = kainjow::mustache::html_escape(row[column]);
            html += fmt::format("<{0}{1}>{2}</{0}>", tag, table.numeric.contains(column) ? R"( class="number")" : "",
                                link && column == 0 ? fmt::format(R"(<a href="#run{}">{}</a>)", *link, text) : text);
        }
        return html;
    };
    auto html = "<table><thead><tr>" + cellsOf(table.headings, "th", {}) + "</tr></thead><tbody>\n";
    for (std::size_t row = 0; row < table.rows.size(); ++row)
        html += fmt::format("<tr class=\"{}\">{}</tr>\n", classOf(table.tones.at(row)),
                            cellsOf(table.rows[row], "td", row < linkedRows ? std::optional(row) : std::nullopt));
    return html + "</tbody></table>";
}

Data tableData(const std::string& title, const Table& table, const std::string& remark = {}) {
    return Object{{"title", title}, {"remark", remark}, {"table", tableHtml(table)}};
}

Data factsData(const std::string& title, const Facts& facts) {
    return Object{{"title", title},
                  {"facts", dataList(facts, [](const Fact& f) {
                       return Object{{"label", f.label}, {"value", f.value}, {"tone", classOf(f.tone)}};
                   })}};
}

Data chartData(const Chart& chart) {
    Data keys(Data::type::list);
    for (std::size_t i = 0; chart.series.size() > 1 && i < chart.series.size(); ++i)
        keys.push_back(Object{{"style", fmt::format("{}{}", chart.barWidth > 0 ? "bar" : "line", i)},
                              {"name", chart.series[i].name}});
    if (!chart.shaded.empty())
        keys.push_back(Object{{"style", "shade"}, {"name", say("Slowed by heat")}});
    return Object{{"title", chart.title}, {"axis", chart.xLabel}, {"keys", keys}, {"svg", chartSvg(chart)}};
}

Data chartsData(std::vector<Chart> charts) {
    std::erase_if(charts, [](const Chart& chart) { return chart.series.empty(); });
    return dataList(charts, chartData);
}

std::vector<Chart> furtherCharts(const RunRecord& record) {
    const auto timeline = timelineCharts(record);
    std::vector<Chart> charts{timeline[2], timeline[3]};
    if (record.errors.words > 0)
        charts.insert(charts.end(), {timeline[0], wrongBits(record), placesByChannel(record)});
    return charts;
}

Data tablesData(const RunRecord& record) {
    Data tables(Data::type::list);
    tables.push_back(tableData(say("Results by test"), testTable(record), thinningText(record)));
    if (!record.focusMarks.empty())
        tables.push_back(tableData(say("Marks made while looking for the bad chip"), markTable(record)));
    if (const auto places = placeTable(record.samples, 50); !places.rows.empty())
        tables.push_back(tableData(say("Errors by place"), places,
                                   say("Places listed: {}. Wrong words in all: {}. Offsets count from the start of the "
                                       "tested memory; they are not physical addresses.",
                                       places.rows.size(), formatCount(record.errors.words))));
    return tables;
}

Data verdictData(const VerdictText& text) {
    constexpr std::array icons{"i", "!", "✓", "◐", "!", "✕"};
    return Object{{"tone", classOf(text.tone)},
                  {"icon", icons.at(static_cast<std::size_t>(text.tone))},
                  {"answer", text.answer},
                  {"action", text.action},
                  {"reason", text.reason}};
}

Data mapData(const RunRecord& record) {
    const auto regions = regionsOf(record);
    if (regions.empty())
        return Data::type::bool_false;
    return Object{{"title", say("Map of the tested memory")},
                  {"svg", mapSvg(regions)},
                  {"origin", cleanToneOf(record) == Tone::Good ? "own" : "foreign"},
                  {"remark", say("Each square is {}. Crossed squares have errors; hollow ones were not tested.",
                                 formatBytes(record.coverage.regionBytes))}};
}

Data comparisonData(const Comparison& comparison) {
    const auto runData = [](const ComparedRun& run) {
        return Object{{"title", run.title},
                      {"tone", classOf(run.verdict.tone)},
                      {"headline", run.verdict.headline},
                      {"answer", run.verdict.answer == run.verdict.headline ? "" : run.verdict.answer},
                      {"parts", run.parts},
                      {"map", mapData(run.record)}};
    };
    return Object{{"card", comparison.card},
                  {"verdict", verdictData(comparison.lead)},
                  {"caution", comparison.warning.empty() ? Data(false) : Data("text", comparison.warning)},
                  {"sides", dataList(comparison.runs, runData)},
                  {"note", comparison.note.empty() ? "" : say("Note: {}", comparison.note)},
                  {"table", tableHtml(comparison.facts)},
                  {"curve", chartsData({comparison.curve})}};
}

Data runData(const RunRecord& record, std::size_t number, const std::string& prefix = {}) {
    const auto text = verdictText(record);
    const auto assessment = assess(record);
    const bool tuned = record.start.plan.tunes();
    Data sheets(Data::type::list);
    sheets.push_back(factsData(say("Device"), cardFacts(record)));
    sheets.push_back(factsData(say("Run"), runFacts(record)));
    return Object{{"number", std::to_string(number)},
                  {"device", joined({prefix, deviceLabel(record.start.device)}, ": ")},
                  {"verdict", verdictData(text)},
                  {"headline", assessment.advisesClock() ? presetText(record) : text.headline},
                  {"beyond", beyondTestText(assessment, record)},
                  {"labels", dataList(coverageLabels(record), [](const std::string& label) { return Data(label); })},
                  {"figures", tuned ? Data(false) : factsData("", keyFigures(record))},
                  {"parts", dataList(tuned ? std::vector<PartTile>() : partTiles(record),
                                     [](const PartTile& part) {
                                         return Object{{"name", part.name},
                                                       {"state", part.state},
                                                       {"detail", part.detail},
                                                       {"tone", classOf(part.tone)}};
                                     })},
                  {"claims", tuned ? tableData(say("Steps"), stepTable(record))
                                   : tableData(say("Claimed and measured"), claimsTable(record))},
                  {"sheets", sheets},
                  {"curve", chartsData({tuned ? stepChart(record) : focusRate(record)})},
                  {"charts", chartsData(tuned ? std::vector<Chart>()
                                              : std::vector{errorsPerIteration(record), bandwidthOverTime(record)})},
                  {"map", tuned ? Data(false) : mapData(record)},
                  {"evidence",
                   Object{{"title", say("Evidence")},
                          {"open", Data(text.tone == Tone::Bad)},
                          {"paragraphs",
                           dataList(evidenceOf(record), [](const std::string& paragraph) { return Data(paragraph); })},
                          {"sheets", record.sensors != SensorReading{} ? factsData(say("Sensors"), sensorFacts(record))
                                                                       : Data(false)},
                          {"charts", chartsData(furtherCharts(record))},
                          {"tables", tablesData(record)}}}};
}

std::string page(const std::string& title, bool simulated, Object content) {
    content.insert(
        // Translators: the code of the language, from which a browser chooses its fonts.
        {{"language", say("en")},
         {"pageTitle", title},
         {"tabTitle", simulated ? say("SIMULATED: {}", title) : title},
         {"simulated",
          simulated ? Data("banner", say("This report includes a SIMULATED fault, not a real one")) : Data(false)},
         {"footer",
          say("Made with VRAMscope. A pass means that no error showed in the memory tested, in the time tested.")}});
    return kainjow::mustache::mustache(embedded::reportTemplate).render(content);
}

} // namespace

std::string htmlReport(const Records& records) {
    Data runs(Data::type::list);
    for (std::size_t run = 0; run < records.size(); ++run)
        runs.push_back(runData(records[run], run));
    return page(say("GPU memory test report"), std::ranges::any_of(records, &RunRecord::simulated),
                {{"overview", records.size() > 1 ? Object{{"verdict", verdictData(cardsVerdict(records))},
                                                          {"table", tableHtml(cardsTable(records), records.size())}}
                                                 : Data(false)},
                 {"runs", runs}});
}

std::string fleetHtml(const Fleet& fleet) {
    // More would make a page that no browser opens; `report JOURNAL` gives any of the rest.
    constexpr std::size_t mostReports = 200;
    Data runs(Data::type::list);
    std::size_t reports = 0;
    for (; reports < std::min(fleet.size(), mostReports) && fleet[reports].assessment.verdict != Verdict::Pass;
         ++reports)
        runs.push_back(runData(fleet[reports].record, reports, fleet[reports].journal));
    return page(say("GPU memory test overview"),
                std::ranges::any_of(fleet, [](const FleetEntry& entry) { return entry.record.simulated(); }),
                {{"wide", Data(true)},
                 {"overview", Object{{"verdict", verdictData({.answer = countsLine(fleet),
                                                              .action = causesLine(fleet),
                                                              .tone = fleet.at(0).assessment.tone})},
                                     {"table", tableHtml(fleetTable(fleet), reports)}}},
                 {"runs", runs}});
}

std::string comparisonHtml(const std::vector<Comparison>& comparisons) {
    const auto isSimulated = [](const Comparison& one) {
        return std::ranges::any_of(one.runs, &RunRecord::simulated, &ComparedRun::record);
    };
    return page(comparisons.front().title, std::ranges::any_of(comparisons, isSimulated),
                {{"comparisons", dataList(comparisons, comparisonData)}});
}

} // namespace vrs
