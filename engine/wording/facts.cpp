#include "wording/facts.h"

#include "base/text.h"
#include "memtests/catalogue.h"
#include "wording/charts.h"

#include <fmt/chrono.h>

#include <algorithm>
#include <cmath>

namespace vrs {
namespace {

std::string countText(std::optional<std::uint64_t> count) {
    return orUnavailable(count ? formatCount(*count) : "");
}

std::string throttlingText(const SensorReading& sensors, const Assessment& assessment) {
    if (assessment.has(Notice::PowerBrake))
        return say("by the power brake");
    if (!sensors.powerThrottled && !sensors.heatThrottled)
        return say("not available");
    if (!sensors.throttled())
        return say("not throttled");
    if (assessment.has(Notice::CorePinned))
        return say("held far below its clock");
    if (sensors.heatThrottled == true && assessment.cooling == Cooling::TooHot)
        return say("by heat");
    return sensors.powerThrottled == true ? say("at its power limit, as is normal under load")
                                          : say("to hold its target or to save power, as is normal");
}

std::string testResultText(const RunRecord& record, const TestRow* row) {
    if (row == nullptr)
        return record.running() ? say("waiting") : say("not run");
    if (row->unsupported)
        return say("not supported");
    // The sweeps of the link and cache tests can meet errors of the memory too.
    if (const auto* test = testWithId(row->test); row->errorWords > 0 && row->partErrors == 0 && test != nullptr &&
                                                  (test->part == Part::Link || test->part == Part::Cache))
        return say("MEMORY ERRORS");
    if (row->errors() > 0)
        return say("ERRORS");
    const bool current = row->test == record.current.test;
    if (current && record.running() && !record.followingUp && record.focus.empty())
        return say("running");
    const bool neverFinished = current && record.iterationsDone == 0 && !record.latest.finished;
    return neverFinished ? say("not finished") : say("no errors");
}

} // namespace

std::string orUnavailable(const std::string& text) {
    return text.empty() ? say("not available") : text;
}

std::string identityText(const std::string& text, const RunRecord& record) {
    return text.empty() && record.isAnonymous() ? say("left out") : orUnavailable(text);
}

Facts runFacts(const RunRecord& record) {
    const auto& plan = record.start.plan;
    const auto tested = record.coverage.bytesTested;
    Facts facts{{say("Started"), timeText(record.start.unixSeconds)},
                {say("Computer"), identityText(record.start.host, record)},
                {say("Test"), presetText(record)},
                {say("Memory tested"), say("{} ({:.1f}% of the device's)", formatBytes(tested),
                                           100 * ratio(tested, record.start.device.memoryBytes))},
                {say("Duration"), formatDuration(record.secondsTested())},
                {say("Iterations"), formatCount(record.iterationsDone)},
                {say("Data checked"), formatBytes(record.work.bytesChecked)},
                {say("Bandwidth"), bandwidthText(sustainedBandwidth(record))},
                {say("Copy bandwidth"), bandwidthText(record.coverage.copyBytesPerSecond)},

                {say("Seed"), std::to_string(plan.seed)},
                {say("VRAMscope version"), orUnavailable(record.start.version)}};
    if (!plan.note.empty())
        facts.push_back({say("Note"), plan.note});
    return facts;
}

Facts sensorFacts(const RunRecord& record) {
    const auto sensors = record.extremes().sensors;
    const auto during = [](std::optional<std::uint64_t> counter, std::uint64_t rise) {
        return countText(counter ? std::optional(rise) : std::nullopt);
    };
    Facts facts{{say("Highest core temperature"), readingText(sensors.coreCelsius, "°C")},
                {say("Highest memory temperature"), readingText(sensors.memoryCelsius, "°C")},
                {say("Lowest core clock"), readingText(sensors.coreMegahertz, "MHz")},
                {say("Lowest memory clock"), readingText(sensors.memoryMegahertz, "MHz")},
                {say("Highest power"), readingText(sensors.watts, "W")},
                {say("Throttling"), throttlingText(sensors, assess(record)),
                 assess(record).cooling == Cooling::TooHot ? Tone::Warning : Tone::Neutral},
                {say("ECC errors corrected in this run"), during(sensors.eccCorrected, record.eccCorrected)},
                {say("ECC errors not corrected in this run"), during(sensors.eccUncorrected, record.eccUncorrected),
                 record.eccUncorrected > 0 ? Tone::Bad : Tone::Neutral},
                record.card.retiredPages ? Fact{say("Retired pages, lifetime"), countText(record.card.retiredPages)}
                                         : Fact{say("Remapped rows, lifetime"), countText(sensors.remappedRows)},
                {say("PCIe replays, since boot"), countText(sensors.pcieReplays)}};
    if (sensors.hotSpotCelsius)
        facts.push_back({say("Highest hot spot"), readingText(sensors.hotSpotCelsius, "°C")});
    return facts;
}

double recentErrorsPerSecond(const RunRecord& record) {
    double sum = 0;
    int ticks = 0;
    for (auto tick = record.focus.rbegin();
         tick != record.focus.rend() && tick->seconds > record.focus.back().seconds - 0.7; ++tick, ++ticks)
        sum += tick->errorsPerSecond;
    return sum / std::max(ticks, 1);
}

std::string bandwidthText(double bytesPerSecond) {
    return bytesPerSecond > 0 ? formatBandwidth(bytesPerSecond) : say("not measured");
}

std::string errorsText(std::uint64_t count) {
    return sayFor(count, "{} error", "{} errors", formatCount(count));
}

std::string iterationsText(std::uint64_t count) {
    return sayFor(count, "{} iteration", "{} iterations", formatCount(count));
}

std::string readingText(std::optional<double> reading, const char* unit) {
    return orUnavailable(reading ? fmt::format("{:.0f} {}", *reading + 0.0, say(unit)) : "");
}

std::string presetText(const RunRecord& record) {
    const auto& plan = record.start.plan;
    if (std::ranges::count(presets(), plan.preset, &Preset::id) == 0)
        return plan.preset;
    const auto usualOf = [&](std::vector<std::string> tests) {
        for (const auto& added : record.testsAddedSince)
            std::erase(tests, added);
        std::ranges::sort(tests);
        return tests;
    };
    if (usualOf(plan.tests) == usualOf(planFor(plan.preset).tests))
        return say(findPreset(plan.preset).title);
    return plan.tests.size() <= 4
               ? say("Custom ({})", joined(plan.tests, ", "))
               : sayFor(plan.tests.size(), "Custom ({} memory test)", "Custom ({} memory tests)", plan.tests.size());
}

std::string timeText(std::int64_t seconds) {
    constexpr std::int64_t year2500 = 16'725'225'600;
    if (seconds <= 0 || seconds > year2500)
        return say("not available");
    return fmt::format("{:%Y-%m-%d %H:%M:%S} UTC", fmt::gmtime(static_cast<std::time_t>(seconds)));
}

std::string thinningText(const RunRecord& record) {
    if (record.iterationsPerRow == 1 && record.secondsPerPoint == 1)
        return {};
    return say("In a run this long, one timeline point covers {} and one row covers this many iterations: {}. Totals "
               "and extremes are kept.",
               formatDuration(record.secondsPerPoint), record.iterationsPerRow);
}

std::vector<std::string> testCells(const RunRecord& record, const std::string& test, const TestRow* row) {
    if (row == nullptr || row->unsupported)
        return {testName(test), testResultText(record, row), "", "", "", ""};
    const bool moved = row->work.bytesMoved > 0;
    // The findings count a part's own errors apart from those that its test met in the memory.
    const bool both = row->partErrors > 0 && row->errorWords > 0;
    return {testName(test),
            testResultText(record, row),
            both ? say("{}, and {} in the memory", formatCount(row->partErrors), formatCount(row->errorWords))
                 : formatCount(row->errors()),
            moved ? formatBytes(row->work.bytesChecked) : "",
            formatDuration(row->work.seconds),
            moved ? formatBandwidth(row->work.bytesPerSecond()) : ""};
}

Table testTable(const RunRecord& record) {
    Table table{.headings = {say("Test"), say("Result"), say("Errors"), say("Checked"), say("Time"), say("Bandwidth")},
                .numeric = {2, 3, 4, 5},
                .status = 1};
    const auto totals = record.totalsByTest();
    for (const auto& row : totals)
        table.add(testCells(record, row.test, &row), row.errors() > 0 ? Tone::Bad : Tone::Neutral);
    for (const auto& test : record.start.plan.tests)
        if (std::ranges::count(totals, test, &TestRow::test) == 0)
            table.add(testCells(record, test, nullptr));
    if (record.followingUp || record.followUp.rounds > 0)
        table.add({say("Follow-up"),
                   !record.followingUp ? say("done")
                   : record.running()  ? say("running")
                                       : say("not finished"),
                   "", "", formatDuration(record.followUp.seconds), ""});
    return table;
}

Table placeTable(std::span<const ErrorSample> samples, std::size_t mostRows) {
    std::map<std::uint64_t, std::vector<const ErrorSample*>> byOffset;
    for (const auto& sample : samples)
        byOffset[sample.offset].push_back(&sample);
    Table table{.headings = {say("Offset"), say("Times seen"), say("Wrong bits"), say("Expected"), say("Value read"),
                             say("Second read"), say("First seen in")},
                .numeric = {1}};
    for (const auto& [offset, reads] : byOffset) {
        std::uint32_t bits = 0;
        for (const auto* read : reads)
            bits |= read->wrongBits();
        const auto& first = *reads.front();
        if (table.rows.size() < mostRows)
            table.add({formatOffset(offset), formatCount(reads.size()), formatWord(bits), formatWord(first.expected),
                       formatWord(first.actual), first.reread == first.expected ? say("right") : say("wrong"),
                       say("{}, iteration {}", testName(first.test), first.iteration)});
    }
    return table;
}

Table markTable(const RunRecord& record) {
    const auto rateText = [](std::optional<double> rate) {
        return rate ? formatCount(static_cast<std::uint64_t>(std::ceil(*rate))) : "";
    };
    Table table{.headings = {say("Mark"), say("At second"), say("Errors a second, before"), say("After")},
                .numeric = {1, 2, 3}};
    for (const auto& mark : assess(record).marks)
        table.add({mark.label, fmt::format("{:.0f}", mark.seconds), rateText(mark.before), rateText(mark.after)},
                  mark.effect == JudgedMark::None ? Tone::Neutral : Tone::Warning);
    return table;
}

std::string marksText(const Assessment& assessment) {
    for (const auto effect : {JudgedMark::Stopped, JudgedMark::Fell}) {
        std::vector<std::string> labels;
        for (const auto& mark : assessment.marks)
            if (mark.effect == effect && std::ranges::count(labels, mark.label) == 0)
                labels.push_back(mark.label);
        if (!labels.empty())
            return effect == JudgedMark::Stopped ? say("Errors stopped at {}", joined(labels, ", "))
                                                 : say("Errors fell at {}", joined(labels, ", "));
    }
    return {};
}

Tone cleanToneOf(const RunRecord& record) {
    return record.isForeign() ? Tone::Neutral : Tone::Good;
}

std::vector<Region> regionsOf(const RunRecord& record) {
    const auto& coverage = record.coverage;
    std::vector<Region> regions;
    constexpr std::uint32_t mostRegions = 4096;
    for (std::uint32_t i = 0;
         i < mostRegions && coverage.regionBytes > 0 && i * coverage.regionBytes < coverage.endOffset; ++i) {
        Region region{.offset = i * coverage.regionBytes};
        const bool leftOut = std::ranges::any_of(coverage.leftOut, [&](const auto& range) {
            return region.offset >= range.first && region.offset < range.second;
        });
        if (const auto found = record.errors.regions.find(i); found != record.errors.regions.end())
            region = {RegionState::Bad, region.offset, found->second};
        else if (!leftOut && record.work.bytesChecked >= coverage.bytesTested)
            region.state = RegionState::Clean;
        regions.push_back(region);
    }
    return regions;
}

} // namespace vrs
