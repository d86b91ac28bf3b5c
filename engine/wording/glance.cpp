#include "wording/glance.h"

#include "base/text.h"
#include "diagnosis/assessment.h"
#include "preparation/sizing.h"
#include "wording/pass_text.h"

#include <cmath>

namespace vrs {
namespace {

bool isTestOf(Part part, const std::string& id) {
    return testWithId(id) != nullptr && testWithId(id)->part == part;
}

std::string detailOf(Part part, const RunRecord& record) {
    const auto sensors = record.running() ? record.sensors : record.extremes().sensors;
    switch (part) {
    case Part::Memory:
        return record.errors.words > 0           ? errorsText(record.errors.words)
               : record.coverage.bytesTested > 0 ? keyFigures(record).front().value
                                                 : "";
    case Part::Link:
        return joined({sensors.linkGeneration && sensors.linkWidth
                           ? fmt::format("{}.0 x{}", *sensors.linkGeneration, *sensors.linkWidth)
                           : "",
                       record.probe.linkBytesPerSecond > 0 ? formatBandwidth(record.probe.linkBytesPerSecond) : ""},
                      ", ");
    case Part::Cache:
        return record.cache.bytes > 0 ? formatBytes(record.cache.bytes) : "";
    default:
        return joined({sensors.watts ? readingText(sensors.watts, "W") : "",
                       testedMatrixUnits(record) ? say("matrix units too") : ""},
                      ", ");
    }
}

std::string whyUntested(Part part, const RunRecord& record) {
    const auto tests = [&](const std::string& id) { return isTestOf(part, id); };
    if (std::ranges::none_of(record.start.plan.tests, tests))
        return say("not in this test");
    if (std::ranges::none_of(record.rows, tests, &TestRow::test))
        return record.running() ? say("still to come") : say("the run ended first");
    if (record.has(Notice::TestUnproved))
        return say("failed the self-check");
    return record.start.device.kind == DeviceKind::Cpu           ? say("only for a GPU")
           : record.coverage.bytesTested < 2 * assumedCacheBytes ? say("the size is too small")
                                                                 : say("none was found");
}

// A part that was tested without errors is not untested, though only a run that ends well vouches for it.
void showProgressOf(Part part, const RunRecord& record, PartTile& tile) {
    const auto tests = [&](const std::string& id) { return isTestOf(part, id); };
    if (record.running() && tests(record.current.test) && !record.current.unsupported)
        std::tie(tile.state, tile.tone) = std::pair(say("testing"), Tone::Busy);
    else if (std::ranges::any_of(record.rows, [&](const TestRow& row) { return !row.unsupported && tests(row.test); }))
        tile.state = record.running() ? say("no errors yet") : say("not finished");
    else
        tile.detail = whyUntested(part, record);
}

PartTile coolingTile(const Assessment& assessment, const RunRecord& record) {
    const auto sensors = record.running() ? record.sensors : record.extremes().sensors;
    const auto celsius = sensors.coreCelsius ? sensors.coreCelsius : sensors.memoryCelsius;
    const auto detail = joined({celsius ? readingText(celsius, "°C") : "",
                                sensors.hotSpotCelsius ? say("hot spot {:.0f} °C", *sensors.hotSpotCelsius) : ""},
                               ", ");
    switch (assessment.cooling) {
    case Cooling::NoSensor:
        return record.current.test.empty()
                   ? PartTile{say("Cooling"), say("not tested"),
                              record.running() ? say("still to come") : say("the run ended first")}
                   : PartTile{say("Cooling"), say("no sensor"), say("the limit is off")};
    case Cooling::FineSoFar:
        return {say("Cooling"), say("OK so far"), detail};
    case Cooling::Fine:
        return {say("Cooling"), say("OK"), detail, Tone::Good};
    default:
        return {say("Cooling"), say("too hot"), detail, Tone::Warning};
    }
}

} // namespace

std::vector<PartTile> partTiles(const RunRecord& record) {
    const auto facts = partFacts(record);
    std::vector<PartTile> tiles;
    const auto assessment = assess(record);
    for (const auto state : assessment.parts) {
        const auto part = static_cast<Part>(tiles.size());
        PartTile tile{facts.at(tiles.size()).label, facts.at(tiles.size()).value, detailOf(part, record),
                      toneOf(state)};
        if (state == PartState::NotTested)
            showProgressOf(part, record, tile);
        tiles.push_back(std::move(tile));
    }
    tiles.push_back(coolingTile(assessment, record));
    for (auto& tile : tiles)
        tile.tone = tile.tone == Tone::Good ? cleanToneOf(record) : tile.tone;
    return tiles;
}

std::vector<std::string> coverageLabels(const RunRecord& record) {
    if (record.coverage.bytesTested == 0)
        return {};
    const double percent = 100 * ratio(record.coverage.bytesTested, record.start.device.memoryBytes);
    std::vector labels{percent < 1 ? say("Under 1% of the memory") : say("{:.0f}% of the memory", std::floor(percent)),
                       say("Test: {}", presetText(record)), formatDuration(record.secondsTested())};
    if (const auto clocks = assess(record).conditions.clocks; clocks != Conditions::Unknown)
        labels.push_back(clocks == Conditions::Stock ? say("Not overclocked") : say("Overclocked"));
    return labels;
}

} // namespace vrs
