#include "report/reports.h"

#include "base/text.h"
#include "diagnosis/assessment.h"
#include "report/facts.h"

#include <algorithm>
#include <regex>

namespace vrs {
namespace {

using Gauge = std::optional<double>;

struct Metric {
    const char* name;
    const char* help;
    Gauge (*read)(const RunRecord&);
};

template <typename Number>
Gauge known(Number number) {
    return static_cast<double>(number);
}

using Run = const RunRecord&;
std::vector<Metric> metrics() {
    return {Metric{"verdict", "The exit code: 0 pass, 1 errors, 2 could not test, 3 incomplete, 4 device failed.",
                   [](Run r) { return known(static_cast<int>(verdictOf(r))); }},
            Metric{"partial", "1 for a pass that covered only part of what a full one does.",
                   [](Run r) { return known(!assess(r).gaps.empty()); }},
            Metric{"errors", "Errors found in any part of the card.", [](Run r) { return known(r.errorCount()); }},
            Metric{"warnings", "Warnings given.",
                   [](Run r) { return known(std::ranges::count(r.notices, Severity::Warning, &Notice::severity)); }},
            Metric{"tested_bytes", "The memory covered.", [](Run r) { return known(r.coverage.bytesTested); }},
            Metric{"memory_bytes", "The card's memory.", [](Run r) { return known(r.start.device.memoryBytes); }},
            Metric{"bandwidth_bytes_per_second", "Memory traffic, read plus written.",
                   [](Run r) { return known(sustainedBandwidth(r)); }},
            Metric{"link_bytes_per_second", "The speed of the link to the computer.",
                   [](Run r) { return known(r.probe.linkBytesPerSecond); }},
            Metric{"core_temperature_celsius", "The highest during the run.",
                   [](Run r) { return r.extremes().sensors.coreCelsius; }},
            Metric{"memory_temperature_celsius", "The highest during the run.",
                   [](Run r) { return r.extremes().sensors.memoryCelsius; }},
            Metric{"duration_seconds", "How long the run took.", [](Run r) { return known(r.seconds); }},
            Metric{"last_run_timestamp_seconds", "When the run started.",
                   [](Run r) { return known(r.start.unixSeconds); }}};
}

std::string labelsOf(std::size_t run, const RunRecord& record) {
    const auto escaped = [](const std::string& text) {
        return std::regex_replace(text, std::regex(R"(["\\])"), R"(\$&)");
    };
    return fmt::format(R"(gpu="{}",name="{}",pci_address="{}",simulated="{}")", run, escaped(record.start.device.name),
                       escaped(record.start.device.pciAddress), record.simulated());
}

} // namespace

std::string prometheusText(const Records& records) {
    std::string text;
    for (const auto& metric : metrics()) {
        text += fmt::format("# HELP vramscope_{0} {1}\n# TYPE vramscope_{0} gauge\n", metric.name, metric.help);
        for (std::size_t run = 0; run < records.size(); ++run)
            if (const auto value = metric.read(records[run]))
                text += fmt::format("vramscope_{}{{{}}} {}\n", metric.name, labelsOf(run, records[run]), *value);
    }
    return text;
}

} // namespace vrs
