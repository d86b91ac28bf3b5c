#include "report/facts.h"

#include "base/text.h"
#include "memtests/catalogue.h"

#include <fmt/chrono.h>

#include <algorithm>

namespace vrs {
namespace {

std::string orUnavailable(const std::string& text) {
    return text.empty() ? say("not available") : text;
}

std::string countText(std::optional<std::uint64_t> count) {
    return orUnavailable(count ? formatCount(*count) : "");
}

// Intel's drivers report 80 to 98% of the card, which would make a buyer doubt it.
std::string memoryText(const DeviceInfo& device) {
    const bool driversWord = device.memoryBytes == device.answers.whole("memory_bytes");
    return driversWord ? say("{}, as the driver reports", formatBytes(device.memoryBytes))
                       : formatBytes(device.memoryBytes);
}

std::string throttlingText(const SensorReading& sensors) {
    if (!sensors.powerThrottled && !sensors.heatThrottled)
        return say("not available");
    if (!sensors.throttled())
        return say("none");
    return joined({sensors.powerThrottled.value_or(false) ? say("by the power limit") : "",
                   sensors.heatThrottled.value_or(false) ? say("by heat") : ""},
                  ", ");
}

std::string testResultText(const RunRecord& record, const TestRow* row) {
    if (row == nullptr)
        return record.running() ? say("waiting") : say("not run");
    if (row->unsupported)
        return say("not supported");
    if (row->errors() > 0)
        return say("ERRORS");
    const bool current = row->test == record.current.test;
    if (current && record.running() && !record.examining && record.focus.empty())
        return say("running");
    const bool neverFinished = current && record.iterationsDone == 0 && !record.latest.finished;
    return neverFinished ? say("not finished") : say("no errors");
}

} // namespace

Facts cardFacts(const DeviceInfo& device, const CardFacts& card) {
    if (device.name.empty())
        return {};
    return {{say("Device"), device.name},
            {say("Kind"), kindName(device.kind)},
            {say("Memory"), memoryText(device)},
            {say("Vendor"), device.vendor},
            {say("Driver"), joined({device.platform, device.driver}, " ")},
            {say("PCI address"), orUnavailable(device.pciAddress)},
            {say("UUID"), orUnavailable(device.uuid)},
            {say("Serial number"), orUnavailable(card.serial)},
            {say("VBIOS"), orUnavailable(card.vbios)},
            {say("Memory bus"), orUnavailable(card.busWidthBits ? say("{} bits", *card.busWidthBits) : "")},
            {say("ECC"), orUnavailable(!card.eccEnabled   ? ""
                                       : *card.eccEnabled ? say("on")
                                                          : say("off"))}};
}

Facts runFacts(const RunRecord& record) {
    const auto& plan = record.start.plan;
    const auto tested = record.coverage.bytesTested;
    Facts facts{{say("Started"), startTimeText(record)},
                {say("Computer"), orUnavailable(record.start.host)},
                {say("Preset"), presetText(plan)},
                {say("Memory tested"), say("{} ({:.1f}% of the device's)", formatBytes(tested),
                                           100 * ratio(tested, record.start.device.memoryBytes))},
                {say("Duration"), formatDuration(record.seconds)},
                {say("Whole iterations"), formatCount(record.iterationsDone)},
                {say("Data checked"), formatBytes(record.work.bytesChecked)},
                {say("Bandwidth"), bandwidthText(sustainedBandwidth(record), record.card)},
                {say("Copy bandwidth"), bandwidthText(record.coverage.copyBytesPerSecond, {})},
                {say("Link to the computer"), bandwidthText(record.probe.linkBytesPerSecond, {})},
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
    return {{say("Highest core temperature"), readingText(sensors.coreCelsius, "°C")},
            {say("Highest memory temperature"), readingText(sensors.memoryCelsius, "°C")},
            {say("Lowest core clock"), readingText(sensors.coreMegahertz, "MHz")},
            {say("Lowest memory clock"), readingText(sensors.memoryMegahertz, "MHz")},
            {say("Highest power"), readingText(sensors.watts, "W")},
            {say("Throttling"), throttlingText(sensors)},
            {say("ECC errors corrected in this run"), during(sensors.eccCorrected, record.eccCorrected)},
            {say("ECC errors not corrected in this run"), during(sensors.eccUncorrected, record.eccUncorrected)},
            {say("Remapped rows, lifetime"), countText(sensors.remappedRows)},
            {say("PCIe replays, since boot"), countText(sensors.pcieReplays)}};
}

double sustainedBandwidth(const RunRecord& record) {
    Work hashedWork;
    for (const auto& row : record.rows)
        if (row.test == "hashed")
            hashedWork += row.work;
    return (hashedWork.bytesMoved > 0 ? hashedWork : record.work).bytesPerSecond();
}

double recentBandwidth(const RunRecord& record) {
    if (record.stalledSeconds > 0 || record.examining || !record.focus.empty())
        return 0;
    Work recent;
    for (auto point = record.timeline.rbegin();
         point != record.timeline.rend() && recent.seconds - recent.idleSeconds < 1; ++point)
        recent += point->work;
    return recent.bytesPerSecond();
}

double recentErrorsPerSecond(const RunRecord& record) {
    double sum = 0;
    int ticks = 0;
    for (auto tick = record.focus.rbegin();
         tick != record.focus.rend() && tick->seconds > record.focus.back().seconds - 0.7; ++tick, ++ticks)
        sum += tick->errorsPerSecond;
    return sum / std::max(ticks, 1);
}

std::string bandwidthText(double bytesPerSecond, const CardFacts& card) {
    if (bytesPerSecond <= 0)
        return say("not measured");
    if (card.peakBytesPerSecond > 0)
        return say("{} ({:.0f}% of peak)", formatBandwidth(bytesPerSecond),
                   100 * bytesPerSecond / *card.peakBytesPerSecond);
    return formatBandwidth(bytesPerSecond);
}

std::string readingText(std::optional<double> reading, const char* unit) {
    return orUnavailable(reading ? fmt::format("{:.0f} {}", *reading, unit) : "");
}

std::string presetText(const Plan& plan) {
    const bool known = std::ranges::count(presets(), plan.preset, &Preset::id) > 0;
    if (!known || plan.tests == planFor(plan.preset).tests)
        return plan.preset;
    return plan.tests.size() <= 4 ? say("custom ({})", joined(plan.tests, ", "))
                                  : say("custom ({} memory tests)", plan.tests.size());
}

std::string startTimeText(const RunRecord& record) {
    constexpr std::int64_t year2500 = 16'725'225'600;
    const auto seconds = record.start.unixSeconds;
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

Table testTable(const RunRecord& record) {
    Table table{{say("Memory test"), say("Result"), say("Wrong words"), say("Checked"), say("Time"), say("Bandwidth")}};
    const auto totals = record.totalsByTest();
    for (const auto& row : totals)
        table.rows.push_back({testName(row.test), testResultText(record, &row), formatCount(row.errors()),
                              formatBytes(row.work.bytesChecked), formatDuration(row.work.seconds),
                              formatBandwidth(row.work.bytesPerSecond())});
    for (const auto& test : record.start.plan.tests)
        if (std::ranges::count(totals, test, &TestRow::test) == 0)
            table.rows.push_back({testName(test), testResultText(record, nullptr), "", "", "", ""});
    if (record.examining || record.followUp.rounds > 0)
        table.rows.push_back({say("Follow-up"),
                              !record.examining  ? say("done")
                              : record.running() ? say("running")
                                                 : say("not finished"),
                              "", "", formatDuration(record.followUp.seconds), ""});
    return table;
}

Table sampleTable(std::span<const ErrorSample> samples) {
    Table table{{say("Offset"), say("Expected"), say("Read"), say("Wrong bits"), say("Second read"), say("Memory test"),
                 say("Iteration")}};
    for (const auto& s : samples)
        table.rows.push_back({formatOffset(s.offset), formatWord(s.expected), formatWord(s.actual),
                              formatWord(s.expected ^ s.actual), s.reread == s.expected ? say("right") : say("wrong"),
                              testName(s.test), std::to_string(s.iteration)});
    return table;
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
