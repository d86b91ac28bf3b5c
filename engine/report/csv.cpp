#include "report/reports.h"

#include "base/text.h"
#include "diagnosis/assessment.h"

#include <iterator>

namespace vrs {
namespace {

// The apostrophe keeps a spreadsheet from taking text for a formula.
std::string cell(std::string_view text) {
    std::string safe = text.find_first_of("=+-@") == 0 ? "'" : "";
    for (const char c : text)
        safe.append(c == '"' ? 2 : 1, c);
    return safe.find_first_of("\",;") == std::string::npos ? safe : '"' + safe + '"';
}

std::string cell(double number) {
    return fmt::format("{:.6f}", number);
}

template <std::integral Number>
std::string cell(Number number) {
    return fmt::format("{}", number);
}

template <typename T>
std::string cell(const std::optional<T>& reading) {
    return reading ? cell(*reading) : "";
}

std::string cells(const auto& first, const auto&... rest) {
    return (cell(first) + ... + (',' + cell(rest)));
}

constexpr std::string_view runHeadings = "run,device,pci_address,verdict,simulated";

std::string runCells(std::size_t run, const RunRecord& record) {
    return cells(run, record.start.device.name, record.start.device.pciAddress,
                 std::string_view(verdictId(assess(record).verdict)), record.simulated());
}

/// One line for each item of each record. Columns that came with later releases are last, so that no other has moved.
template <typename Item>
std::string csvOf(const Records& records, std::vector<Item> RunRecord::*items, std::string_view headings,
                  std::string (*cellsOf)(const Item&), std::string_view laterHeadings = "",
                  std::string (*laterCellsOf)(const Item&) = nullptr) {
    auto csv = fmt::format("{},{}{},card\r\n", headings, runHeadings, laterHeadings);
    for (std::size_t run = 0; run < records.size(); ++run) {
        const auto ofRun = runCells(run, records[run]);
        for (const auto& item : records[run].*items)
            csv += fmt::format("{},{}{},{}\r\n", cellsOf(item), ofRun,
                               laterCellsOf != nullptr ? ',' + laterCellsOf(item) : "",
                               cell(cardName(records[run].start.device)));
    }
    return csv;
}

std::map<std::string, std::string> cellsOfCard(std::size_t run, const FleetEntry& card) {
    const KeepEnglish english;
    const auto& [journal, record, assessment, position] = card;
    std::vector<std::string> gaps;
    std::vector<std::string> findings;
    std::ranges::transform(assessment.gaps, std::back_inserter(gaps), gapId);
    std::ranges::transform(assessment.findings, std::back_inserter(findings), &Finding::id);
    return {{"run", cell(run)},
            {"journal", cell(journal)},
            {"started", cell(timeText(record.start.unixSeconds))},
            {"host", cell(record.start.host)},
            {"device", cell(record.start.device.name)},
            {"pci_address", cell(record.start.device.pciAddress)},
            {"serial", cell(record.card.serial)},
            {"simulated", cell(record.simulated())},
            {"ending", endingId(record.end.ending)},
            {"verdict", verdictId(assessment.verdict)},
            {"partial", joined(gaps, " ")},
            {"findings", joined(findings, " ")},
            {"advice", adviceId(assessment.advice)},
            {"error_count", cell(record.errorCount())},
            {"error_words", cell(record.errors.words)},
            {"bytes_tested", cell(record.coverage.bytesTested)},
            {"seconds", cell(record.secondsTested())},
            {"bandwidth_gb_per_s", cell(sustainedBandwidth(record) / 1e9)},
            {"slower_than_peers", cell(assessment.slowerThanPeers)},
            {"card", cell(cardName(record.start.device))},
            {"outcome", outcomeIds.at(static_cast<std::size_t>(assessment.outcome()))},
            {"memory_bytes", cell(record.start.device.memoryBytes)},
            {"max_core_celsius", cell(record.extremes().sensors.coreCelsius)},
            {"max_memory_celsius", cell(record.extremes().sensors.memoryCelsius)},
            {"note", cell(record.start.plan.note)}};
}

std::string csvOfCards(const Fleet& cards, const std::vector<std::string>& columns) {
    auto csv = joined(columns, ",") + "\r\n";
    for (std::size_t run = 0; run < cards.size(); ++run) {
        const auto all = cellsOfCard(run, cards[run]);
        std::vector<std::string> chosen;
        std::ranges::transform(columns, std::back_inserter(chosen), [&](const auto& name) { return all.at(name); });
        csv += fmt::format("{}\r\n", fmt::join(chosen, ","));
    }
    return csv;
}

} // namespace

std::string resultsCsv(const Records& records) {
    // A device that failed before its first memory test must not vanish from among those that passed.
    auto listed = records;
    for (auto& record : listed)
        if (record.rows.empty())
            record.rows.emplace_back();
    return csvOf<TestRow>(
        listed, &RunRecord::rows,
        "iteration,test,error_words,error_bits,bytes_checked,bytes_moved,seconds,idle_seconds,"
        "bandwidth_gb_per_s,last_iteration",
        [](const TestRow& row) {
            return cells(row.iteration, row.test, row.errorWords, row.errorBits, row.work.bytesChecked,
                         row.work.bytesMoved, row.work.seconds, row.work.idleSeconds, row.work.bytesPerSecond() / 1e9,
                         row.lastIteration);
        },
        ",other_errors", [](const TestRow& row) { return cells(row.partErrors); });
}

std::string summaryCsv(const Records& records) {
    Fleet cards;
    for (const auto& record : records)
        cards.push_back({{}, record, assess(record)});
    return csvOfCards(cards, {"started",
                              "host",
                              "serial",
                              "run",
                              "device",
                              "pci_address",
                              "verdict",
                              "simulated",
                              "partial",
                              "error_count",
                              "findings",
                              "advice",
                              "note",
                              "card",
                              "outcome",
                              "memory_bytes",
                              "bytes_tested",
                              "bandwidth_gb_per_s",
                              "max_core_celsius",
                              "max_memory_celsius"});
}

std::string errorsCsv(const Records& records) {
    return csvOf<ErrorSample>(
        records, &RunRecord::samples, "offset,expected,actual,reread,test,iteration",
        [](const ErrorSample& s) { return cells(s.offset, s.expected, s.actual, s.reread, s.test, s.iteration); });
}

std::string sensorsCsv(const Records& records) {
    return csvOf<TimelinePoint>(
        records, &RunRecord::timeline,
        "seconds,error_words,bandwidth_gb_per_s,core_celsius,memory_celsius,core_mhz,memory_mhz,watts,"
        "power_throttled,heat_throttled,ecc_corrected,ecc_uncorrected,remapped_rows,pcie_replays",
        [](const TimelinePoint& point) {
            const auto& s = point.sensors;
            const auto speed =
                point.work.bytesMoved > 0 ? std::optional(point.work.bytesPerSecond() / 1e9) : std::nullopt;
            return cells(point.seconds, point.errorWords, speed, s.coreCelsius, s.memoryCelsius, s.coreMegahertz,
                         s.memoryMegahertz, s.watts, s.powerThrottled, s.heatThrottled, s.eccCorrected,
                         s.eccUncorrected, s.remappedRows, s.pcieReplays);
        },
        ",hot_spot_celsius", [](const TimelinePoint& point) { return cells(point.sensors.hotSpotCelsius); });
}

std::string fleetCsv(const Fleet& fleet) {
    return csvOfCards(fleet, {"journal",
                              "host",
                              "ending",
                              "error_words",
                              "bytes_tested",
                              "seconds",
                              "bandwidth_gb_per_s",
                              "slower_than_peers",
                              "run",
                              "device",
                              "pci_address",
                              "verdict",
                              "simulated",
                              "error_count",
                              "advice",
                              "partial",
                              "findings",
                              "card",
                              "outcome",
                              "memory_bytes",
                              "max_core_celsius",
                              "max_memory_celsius"});
}

} // namespace vrs
