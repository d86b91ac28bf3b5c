#include "report/system_details.h"

#include "base/text.h"
#include "device/choice.h"
#include "diagnosis/assessment.h"
#include "journal/journal_codec.h"
#include "journal/json_codec.h"
#include "preparation/sizing.h"
#include "report/reports.h"
#include "wording/driver_advice.h"
#include "wording/notice_text.h"

namespace vrs {
namespace {

using journal::OrderedJson;

// A UUID identifies a card as a serial number does. What matters in a report is only which ones are equal.
OrderedJson answersJson(const DeviceInfo& device, std::vector<std::string>& uuids) {
    auto answers = device.answers;
    if (const auto uuid = answers.text("uuid"); !uuid.empty()) {
        uuids.push_back(uuid);
        answers.set("uuid", fmt::format("card-{}", std::ranges::find(uuids, uuid) - uuids.begin()));
    }
    return {{"platform", device.platformIndex}, {"device", device.deviceIndex}, {"answers", journal::encoded(answers)}};
}

OrderedJson listedJson(const DeviceInfo& device, const DeviceList& list) {
    const MemoryBudget budget{.hostAvailableBytes = list.computer.hostAvailableBytes,
                              .mayDriveDisplay = device.mayDriveDisplay};
    return {{"id", fmt::format("{}/{}", device.platformIndex, device.deviceIndex)},
            {"name", device.name},
            {"kind", journal::encoded(device.kind)},
            {"memory_mib", device.memoryBytes / MiB},
            {"automatic_mib", automaticBytes(device, budget) / MiB}};
}

} // namespace

std::string systemDetails(const DeviceList& list) {
    const KeepEnglish english;
    OrderedJson details{{"format_version", 1}, {"version", productVersion()}};
    details["computer"] = journal::encoded(list.computer);
    for (const auto* name : {"platforms", "devices", "problems", "listed", "missing"})
        details[name] = OrderedJson::array();
    for (const auto& [index, name] : list.platforms)
        details["platforms"].push_back(name);
    std::vector<std::string> uuids;
    for (const auto& device : list.devices) {
        details["devices"].push_back(answersJson(device, uuids));
        if (!device.duplicate)
            details["listed"].push_back(listedJson(device, list));
    }
    for (const auto& device : list.unreadable)
        details["problems"].push_back(problemText(device));
    for (const auto& card : list.missing)
        details["missing"].push_back(missingCardText(card) + ' ' + driverAdvice(card));
    const auto* usual = defaultDevice(list);
    details["default"] = usual == nullptr ? OrderedJson() : listedJson(*usual, list)["id"];
    return details.dump(2, ' ', false, OrderedJson::error_handler_t::replace) + '\n';
}

std::string bugReport(const DeviceList& list, const std::vector<RunRecord>& records) {
    auto report = OrderedJson::parse(systemDetails(list));
    for (const auto& record : records) {
        const auto assessment = assess(record);
        auto findings = OrderedJson::array();
        for (const auto& finding : assessment.findings)
            findings.push_back(finding.id());
        report["answers"].push_back({{"verdict", verdictId(assessment.verdict)},
                                     {"findings", findings},
                                     {"advice", adviceId(assessment.advice)}});
    }
    // A note may name a customer.
    auto anonymous = withoutIdentity(records);
    for (auto& record : anonymous)
        record.start.plan.note.clear();
    if (!records.empty())
        report["journal"] = encodeSnapshots(anonymous);
    return report.dump(2, ' ', false, OrderedJson::error_handler_t::replace) + '\n';
}

} // namespace vrs
