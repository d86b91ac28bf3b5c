#include "report/reports.h"

#include "base/text.h"
#include "diagnosis/assessment.h"
#include "wording/facts.h"

#include <algorithm>
#include <functional>
#include <regex>
#include <sstream>

namespace vrs {
namespace {

using Gauge = std::optional<double>;

struct Metric {
    const char* name;
    const char* help;
    std::function<Gauge(const RunRecord&)> read;
};

template <typename Number>
Gauge known(Number number) {
    return static_cast<double>(number);
}

using Run = const RunRecord&;
std::vector<Metric> metrics(bool strict) {
    return {Metric{"verdict",
                   "The exit code: 0 pass, 1 errors, 2 could not test, 3 incomplete, 4 device failed, 5 warning.",
                   [strict](Run r) { return known(assess(r).exitCode(strict)); }},
            Metric{"partial", "1 for a pass that covered only part of what a full one does.",
                   [](Run r) { return known(!assess(r).gaps.empty()); }},
            Metric{"errors", "Errors found in any part of the card.", [](Run r) { return known(r.errorCount()); }},
            Metric{"warnings", "Warnings given.", [](Run r) { return known(assess(r).warnings.size()); }},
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
            Metric{"duration_seconds", "How long the run took.", [](Run r) { return known(r.secondsTested()); }},
            Metric{"last_run_timestamp_seconds", "When the run started.",
                   [](Run r) { return known(r.start.unixSeconds); }}};
}

constexpr const char* noCard = "none";

// A card that is missing has no address, so it goes by which cards were asked for.
std::string identityOf(const DeviceInfo& device, const std::string& allotment) {
    if (!device.name.empty() || !device.pciAddress.empty())
        return cardName(device);
    return device.problem.code == Cause::None
               ? noCard
               : fmt::format("{}-{}-{}-{}", noCard, allotment, device.platformIndex, device.deviceIndex);
}

std::vector<std::string> labelsOf(const Records& records, const std::string& allotment) {
    const auto escaped = [](const std::string& text) {
        return std::regex_replace(text, std::regex(R"(["\\])"), R"(\$&)");
    };
    std::vector<std::string> labels;
    std::map<std::string, int> seen;
    for (const auto& record : records) {
        const auto& device = record.start.device;
        // Partitions of one card share an address, and so do the journals of several computers.
        const auto identity = identityOf(device, allotment);
        const int earlier = seen[identity]++;
        labels.push_back(fmt::format(R"({{gpu="{}{}",name="{}",pci_address="{}",simulated="{}"}})", escaped(identity),
                                     earlier > 0 ? fmt::format("#{}", earlier) : "", escaped(device.name),
                                     escaped(device.pciAddress), record.simulated()));
    }
    return labels;
}

/// The label `gpu`, and whether the run was simulated.
std::string cardOf(const std::string& labels) {
    return labels.substr(0, labels.find(",name=")) + (labels.ends_with(R"("true"})") ? "simulated" : "");
}

} // namespace

CardMetrics metricsIn(const std::string& text) {
    static const std::regex sample(R"(vramscope_(\w+)(\{gpu=".*\}) (\S+))");
    CardMetrics series;
    std::istringstream lines(text);
    std::smatch parts;
    for (std::string line; std::getline(lines, line);)
        if (line.size() < 2000 && std::regex_match(line, parts, sample))
            series[parts[2]][parts[1]] = parts[3];
    // These name no card: a run that never found one, and the labels of earlier releases.
    std::erase_if(series, [](const auto& card) {
        return std::regex_search(card.first, std::regex(R"re(^\{gpu="(\d+|none|none-\d+-\d+)")re"));
    });
    return series;
}

void forgetMissingCards(CardMetrics& metrics, const std::optional<std::string>& allotment, std::size_t cardsFound) {
    static const std::regex missing(R"re(^\{gpu="none-([^"]*)-\d+-(\d{1,3})")re");
    std::erase_if(metrics, [&](const auto& card) {
        std::smatch parts;
        return std::regex_search(card.first, parts, missing) && parts[1] == allotment.value_or(parts[1]) &&
               std::stoul(parts[2]) < cardsFound;
    });
}

std::string prometheusText(const Records& records, bool strict, CardMetrics others, const std::string& allotment) {
    const auto labels = labelsOf(records, allotment);
    std::erase_if(others, [&](const auto& card) { return std::ranges::count(labels, cardOf(card.first), cardOf) > 0; });
    std::string text;
    for (const auto& metric : metrics(strict)) {
        text += fmt::format("# HELP vramscope_{0} {1}\n# TYPE vramscope_{0} gauge\n", metric.name, metric.help);
        for (std::size_t run = 0; run < records.size(); ++run)
            if (const auto value = metric.read(records[run]))
                text += fmt::format("vramscope_{}{} {}\n", metric.name, labels[run], *value);
        for (const auto& [card, values] : others)
            if (values.contains(metric.name))
                text += fmt::format("vramscope_{}{} {}\n", metric.name, card, values.at(metric.name));
    }
    return text;
}

} // namespace vrs
