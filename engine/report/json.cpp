#include "report/reports.h"

#include "base/text.h"
#include "wording/finding_text.h"
#include "wording/notice_text.h"
#include "wording/pass_text.h"
#include "wording/retest_text.h"
#include "wording/verdict_text.h"

#include <nlohmann/json.hpp>

namespace vrs {
namespace {

using Document = nlohmann::ordered_json;

Document orNull(const auto& reading) {
    return reading ? Document(*reading) : Document();
}

Document listOf(const auto& items, const auto& convert) {
    auto list = Document::array();
    for (const auto& item : items)
        list.push_back(convert(item));
    return list;
}

Document deviceJson(const RunRecord& record) {
    const auto& device = record.start.device;
    return {{"name", device.name},
            {"card", cardName(device)},
            {"kind", deviceKindIds.at(static_cast<std::size_t>(device.kind))},
            {"platform", device.platform},
            {"driver", device.driver},
            {"memory_bytes", device.memoryBytes},
            {"pci_address", device.pciAddress},
            {"uuid", device.uuid},
            {"serial", record.card.serial},
            {"vbios", record.card.vbios},
            {"ecc_enabled", orNull(record.card.eccEnabled)},
            {"lifetime_ecc_corrected", orNull(record.card.lifetimeEccCorrected)},
            {"lifetime_ecc_uncorrected", orNull(record.card.lifetimeEccUncorrected)},
            {"retired_pages", orNull(record.card.retiredPages)}};
}

Document sensorsJson(const RunRecord& record) {
    const auto sensors = record.extremes().sensors;
    return {{"max_core_celsius", orNull(sensors.coreCelsius)},
            {"max_memory_celsius", orNull(sensors.memoryCelsius)},
            {"max_hot_spot_celsius", orNull(sensors.hotSpotCelsius)},
            {"memory_overclock_mhz", orNull(sensors.memoryOverclockMegahertz)},
            {"core_overclock_mhz", orNull(sensors.coreOverclockMegahertz)},
            {"max_watts", orNull(sensors.watts)},
            {"power_limit_watts", orNull(record.card.powerLimitWatts)},
            {"link_generation", orNull(sensors.linkGeneration)},
            {"link_width", orNull(sensors.linkWidth)},
            {"max_link_generation", orNull(record.card.maxLinkGeneration)},
            {"max_link_width", orNull(record.card.maxLinkWidth)},
            {"ecc_corrected", sensors.eccCorrected ? Document(record.eccCorrected) : Document()},
            {"ecc_uncorrected", sensors.eccUncorrected ? Document(record.eccUncorrected) : Document()}};
}

Document stepJson(const JudgedStep& judged) {
    const auto& step = judged.step;
    const double megahertz = step.memoryMegahertz.value_or(0);
    return {{"memory_mhz", orNull(step.memoryMegahertz)},
            {"bytes_per_second", judged.bytesPerSecond},
            {"bytes_per_second_per_mhz", megahertz > 0 ? Document(judged.bytesPerSecond / megahertz) : Document()},
            {"errors", step.errors},
            {"max_celsius", orNull(step.celsius)},
            {"seconds", step.seconds},
            {"state", stateId(judged)},
            {"best", judged.best}};
}

Document partsJson(const Assessment& assessment) {
    Document parts;
    const auto& states = assessment.parts;
    for (std::size_t part = 0; part < states.size(); ++part)
        parts[partIds.at(part)] = partStateIds.at(static_cast<std::size_t>(states.at(part)));
    return parts;
}

Document shapeJson(const ShapeChoice& choice) {
    if (choice.bytesPerSecond == 0)
        return {};
    return {{"group_size", choice.shape.groupSize},
            {"vectors_per_item", choice.shape.vectorsPerItem},
            {"shapes_tried", choice.shapesTried},
            {"bytes_per_second", choice.bytesPerSecond},
            {"plain_bytes_per_second", choice.plainBytesPerSecond}};
}

Document followUpJson(const FollowUp& followUp) {
    if (followUp.rounds == 0)
        return {};
    return {{"seconds", followUp.seconds},
            {"places", followUp.places.size()},
            {"error_words", followUp.provoked.words},
            {"places_by_part", followUp.placesByChannel}};
}

Document retestJson(const Assessment& assessment, const RunRecord& record) {
    if (!assessment.retest)
        return {};
    return {{"outcome", Retest::outcomeIds.at(assessment.retest->outcome)},
            {"advice", adviceId(assessment.advice)},
            {"changes", listOf(assessment.retest->changes, [](auto change) { return Retest::changeIds.at(change); })},
            {"earlier_started_unix", record.earlier->unixSeconds},
            {"text", joined({asSentence(verdictText(record).answer), retestReason(assessment, record)}, " ")}};
}

Document loadJson(const LoadTrial& trial) {
    return {{"load", loadId(trial.load)},
            {"state", LoadTrial::stateIds.at(trial.state)},
            {"watts", orNull(trial.watts)},
            {"bytes_per_second", trial.bytesPerSecond}};
}

Document runJson(const RunRecord& record) {
    const auto& plan = record.start.plan;
    const auto assessment = assess(record);
    const auto action = verdictText(record).action;
    const auto findingJson = [&](const Finding& finding) -> Document {
        const auto text = findingText(finding, assessment, record);
        return {{"id", finding.id()},
                {"title", text.title},
                {"evidence", text.evidence},
                {"next_step", action},
                {"came_back", finding.cameBack},
                {"stage", text.stage.empty() ? Document() : Document(text.stage)}};
    };
    return {{"verdict", verdictId(assessment.verdict)},
            {"outcome", outcomeIds.at(static_cast<std::size_t>(assessment.outcome()))},
            {"exit_code", assessment.exitCode(false)},
            {"partial", listOf(assessment.gaps, gapId)},
            {"advice", adviceId(assessment.advice)},
            {"action", kindOf(assessment.action).id},
            {"advice_text", action},
            {"node_action", nodeActionIds.at(static_cast<std::size_t>(assessment.nodeAction))},
            {"retest", retestJson(assessment, record)},
            {"failed_under", assessment.crash ? Document(loadId(assessment.crash->load)) : Document()},
            {"loads", listOf(assessment.loads, loadJson)},
            {"cooling", coolingIds.at(static_cast<std::size_t>(assessment.cooling))},
            {"ending", endingId(record.end.ending)},
            {"detail", causeText(record.end.cause)},
            {"simulated", record.simulated()},
            {"version", record.start.version},
            {"started_unix", record.start.unixSeconds},
            {"host", record.start.host},
            {"device", deviceJson(record)},
            {"preset", plan.preset},
            {"seed", plan.seed},
            {"note", plan.note},
            {"iterations", record.iterationsDone},
            {"last_test", record.current.test},
            {"bytes_tested", record.coverage.bytesTested},
            {"bytes_checked", record.work.bytesChecked},
            {"bytes_moved", record.work.bytesMoved},
            {"seconds", record.secondsTested()},
            {"copy_bytes_per_second", record.coverage.copyBytesPerSecond},
            {"link_bytes_per_second", record.probe.linkBytesPerSecond},
            {"launch_shape", shapeJson(record.shape)},
            {"error_count", record.errorCount()},
            {"error_words", record.errors.words},
            {"error_bits", record.errors.bits()},
            {"bits_0_read_as_1", record.errors.raised},
            {"bits_1_read_as_0", record.errors.lowered},
            {"parts", partsJson(assessment)},
            {"matrix_units_tested", testedMatrixUnits(record)},
            {"cache_bytes", record.cache.bytes},
            {"sensors", sensorsJson(record)},
            {"follow_up", followUpJson(record.followUp)},
            {"steps", listOf(assessment.tuning.steps, stepJson)},
            {"findings", listOf(assessment.findings, findingJson)},
            {"masked_findings", listOf(assessment.masked, std::mem_fn(&Finding::id))},
            {"notices", listOf(assessment.notices,
                               [](const Notice& n) -> Document {
                                   return {{"code", n.id()}, {"warning", n.isFlagged()}, {"text", noticeText(n)}};
                               })},
            {"tests", listOf(record.totalsByTest(),
                             [](const TestRow& row) -> Document {
                                 return {{"test", row.test},
                                         {"error_words", row.errorWords},
                                         {"error_bits", row.errorBits},
                                         {"bytes_checked", row.work.bytesChecked},
                                         {"bytes_moved", row.work.bytesMoved},
                                         {"seconds", row.work.seconds},
                                         {"idle_seconds", row.work.idleSeconds},
                                         {"other_errors", row.partErrors},
                                         {"supported", !row.unsupported}};
                             })},
            {"errors", listOf(record.samples, [](const ErrorSample& s) -> Document {
                 return {{"offset", s.offset},
                         {"expected", s.expected},
                         {"actual", s.actual},
                         {"reread", s.reread},
                         {"test", s.test},
                         {"iteration", s.iteration},
                         {"compute_unit", s.unit != 0 ? Document(s.unit - 1) : Document()}};
             })}};
}

std::string documentOf(Document runs) {
    Document document{{"format_version", 1}};
    document["runs"] = std::move(runs);
    return document.dump(2, ' ', false, Document::error_handler_t::replace) + '\n';
}

} // namespace

std::string jsonReport(const Records& records) {
    const KeepEnglish english;
    return documentOf(listOf(records, runJson));
}

// One run to a line, written as it is made, since a tree of thousands would take gigabytes.
std::string fleetJson(const Fleet& fleet) {
    std::string text = R"({"format_version": 1, "runs": [)";
    for (const auto& entry : fleet) {
        auto run = runJson(entry.record);
        run["journal"] = entry.journal;
        run["slower_than_peers"] = entry.assessment.slowerThanPeers;
        const auto line = run.dump(-1, ' ', false, Document::error_handler_t::replace);
        text += '\n' + line + (&entry == &fleet.back() ? "" : ",");
        if (&entry == &fleet.front())
            text.reserve(std::min<std::size_t>(line.size(), 8 * KiB) * fleet.size() * 5 / 4);
    }
    text += "\n]}\n";
    return text;
}

} // namespace vrs
