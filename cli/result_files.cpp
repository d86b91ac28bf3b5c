#include "result_files.h"

#include "base/text.h"
#include "console.h"
#include "device/answers.h"
#include "journal/journal.h"
#include "run/run.h"

#include <algorithm>
#include <cstdlib>
#include <iterator>
#include <utility>

namespace vrs {
namespace {

constexpr const char* noVerdict = "3";

// They go into a label of the metrics. A UUID must not show in a private file, so a hash stands for all but numbers.
std::vector<std::string> namesAskedFor(const DeviceChoice& choice) {
    auto names = choice.devices;
    for (const auto& [variable, vendorId] : allotmentVariables)
        if (const char* value = std::getenv(variable); value != nullptr && value != std::string_view("all"))
            names.emplace_back(value);
    for (auto& name : names)
        if (name.find_first_not_of("0123456789,") != std::string::npos)
            name = fmt::format("{:08x}", static_cast<std::uint32_t>(std::hash<std::string>()(name)));
    return names;
}

} // namespace

ResultFiles::ResultFiles(const Outputs& outputs, const Plan& plan, const RunEnded& soFar) : plan_(plan) {
    take(outputs);
    replace({failedRun(startOf({}, plan_), soFar)});
}

void ResultFiles::take(const Outputs& outputs) {
    files_ = outputs.filesAndStreams().first;
    metrics_ = pathOf(std::exchange(files_.prometheus, {}));
}

void ResultFiles::begin(const std::vector<DeviceInfo>& devices, const DeviceChoice& choice) {
    const auto names = namesAskedFor(choice);
    allotment_ = names.empty() ? "all" : joined(names, ",");
    countsAll_ = names.empty() && choice.expectedGpus > 0;
    // Where all cards are tested, one that is not among them has gone, and its pass must not come back.
    if (names.empty() && choice.allGpus && choice.expectedGpus == 0 && !choice.platform && plan_.simulate.empty())
        passesSetAside_.clear();
    knowsCards_ = std::ranges::none_of(devices, &std::string::empty, &DeviceInfo::name);
    Records records;
    std::ranges::transform(devices, std::back_inserter(records),
                           [this](const DeviceInfo& device) { return failedRun(startOf(device, plan_), {}); });
    replace(records);
}

void ResultFiles::replace(const Records& records) {
    const auto shown = files_.asShown(records);
    files_.replace(shown);
    try {
        updateMetrics(shown);
    } catch (const FileError&) {
        discardFile(metrics_);
    }
}

void ResultFiles::updateMetrics(const Records& records) {
    if (metrics_.empty() || isJournal(metrics_))
        return;
    const auto lock = lockMetrics(metrics_);
    auto others = metricsIn(readSmallFile(metrics_));
    for (auto& [card, values] : others) {
        if (!knowsCards_ && values.contains("verdict") && values["verdict"] == "0") {
            values["verdict"] = noVerdict;
            passesSetAside_[card] = values;
        } else if (knowsCards_ && passesSetAside_.contains(card) && passesSetAside_[card] == values) {
            values["verdict"] = "0";
        }
    }
    if (knowsCards_)
        forgetMissingCards(others, countsAll_ ? std::nullopt : std::optional(allotment_), records.size());
    writeAtomically(metrics_, prometheusText(records, files_.strict, others, allotment_));
}

bool ResultFiles::finish(const Records& records) {
    const bool written = files_.write(records);
    try {
        updateMetrics(records);
        return written;
    } catch (const FileError& error) {
        printError(say("The metrics could not be saved. {}", error.what()));
        return false;
    }
}

} // namespace vrs
