#include "wording/facts.h"

#include "base/text.h"
#include "device/answers.h"
#include "diagnosis/assessment.h"
#include "preparation/sizing.h"
#include "wording/notice_text.h"

#include <algorithm>

namespace vrs {
namespace {

// "15.1 of 16 GiB": a unit that both share is given once.
std::string partOfText(std::uint64_t partBytes, std::uint64_t wholeBytes) {
    const auto part = formatBytes(partBytes);
    const auto whole = formatBytes(wholeBytes);
    const auto space = part.find(' ');
    return say("{} of {}", whole.ends_with(part.substr(space)) ? part.substr(0, space) : part, whole);
}

// Intel's drivers report 80 to 98% of the card, which would make a buyer doubt it.
std::string memoryLabel(const DeviceInfo& device) {
    return device.memoryBytes == device.answers.whole("memory_bytes") ? say("Memory, by the driver") : say("Memory");
}

std::string linkText(std::optional<std::uint64_t> generation, std::optional<std::uint64_t> lanes) {
    return generation ? fmt::format("PCIe {}.0", *generation) + (lanes ? fmt::format(" x{}", *lanes) : "") : "";
}

std::string lifetimeErrorsText(const CardFacts& card) {
    if (!card.lifetimeEccCorrected || !card.lifetimeEccUncorrected)
        return {};
    return *card.lifetimeEccCorrected + *card.lifetimeEccUncorrected == 0
               ? say("none")
               : say("{} corrected, {} uncorrected", formatCount(*card.lifetimeEccCorrected),
                     formatCount(*card.lifetimeEccUncorrected));
}

std::string temperaturesText(const SensorReading& sensors) {
    if (sensors.coreCelsius && sensors.memoryCelsius)
        return say("{:.0f} °C, memory {:.0f} °C", *sensors.coreCelsius, *sensors.memoryCelsius);
    return readingText(sensors.coreCelsius ? sensors.coreCelsius : sensors.memoryCelsius, "°C");
}

std::string temperaturesLabel(const SensorReading& sensors) {
    return sensors.coreCelsius && !sensors.memoryCelsius ? say("Temperature, core only") : say("Temperature");
}

} // namespace

std::string busText(const RunRecord& record) {
    // AMD's driver counts 32 bits to a channel.
    const auto bits = record.card.busWidthBits.value_or(32 * record.start.device.answers.whole("channels_amd"));
    return bits != 0 ? say("{} bits", bits) : "";
}

std::uint64_t realMemoryBytes(const RunRecord& record) {
    const auto findings = assess(record).findings;
    const auto fake = std::ranges::find(findings, Finding::MirroredCapacity, &Finding::code);
    return fake != findings.end() ? std::get<MisplacedData>(fake->details).realBytes : record.start.device.memoryBytes;
}

Facts cardFacts(const RunRecord& record) {
    const auto& [device, card] = std::tie(record.start.device, record.card);
    if (device.name.empty())
        return {};
    return {{say("Device"), device.name},
            {say("Kind"), kindName(device.kind)},
            {say("Vendor"), device.vendor},
            {say("Driver"), joined({device.platform, device.driver}, " ")},
            {say("PCI address"), orUnavailable(device.pciAddress)},
            {say("UUID"), identityText(device.uuid, record)},
            {say("Serial number"), identityText(card.serial, record)},
            {say("VBIOS"), orUnavailable(card.vbios)},
            {say("ECC"), orUnavailable(!card.eccEnabled   ? ""
                                       : *card.eccEnabled ? say("on")
                                                          : say("off"))},
            {say("ECC errors in its life"), orUnavailable(lifetimeErrorsText(card))}};
}

Facts idleFacts(const RunRecord& inspection) {
    const auto& device = inspection.start.device;
    const auto& sensors = inspection.sensors;
    Facts facts{{memoryLabel(device), formatBytes(device.memoryBytes)},
                {say("Memory bus"), busText(inspection)},
                {say("Driver"), joined({device.platform, device.driver}, " ")},
                {say("Link"), linkText(inspection.card.maxLinkGeneration, inspection.card.maxLinkWidth)},
                {say("ECC errors in its life"), lifetimeErrorsText(inspection.card),
                 inspection.card.lifetimeEccUncorrected > 0U ? Tone::Warning : Tone::Neutral},
                {temperaturesLabel(sensors), sensors.coreCelsius ? temperaturesText(sensors) : ""},
                {say("Core clock"), sensors.coreMegahertz ? readingText(sensors.coreMegahertz, "MHz") : ""},
                {say("Memory clock"), sensors.memoryMegahertz ? readingText(sensors.memoryMegahertz, "MHz") : ""}};
    std::erase_if(facts, [](const Fact& fact) { return fact.value.empty(); });
    return facts;
}

Fact forecastFact(const RunRecord& inspection) {
    const auto& [device, coverage] = std::tie(inspection.start.device, inspection.coverage);
    if (coverage.fairBytes == 0)
        return {};
    if (device.sharesHostMemory())
        return {say("{} of system RAM can be tested now", formatBytes(coverage.bytesTested)),
                say("This GPU has no memory of its own.")};
    const auto label = say("{} can be tested now", partOfText(coverage.bytesTested, device.memoryBytes));
    if (lacksResizableBar(device))
        return {label, noticeText({Notice::SmallBar, {{"bytes", device.usableBytes()}}}), Tone::Warning};
    if (coversLittle(coverage.bytesTested, device, coverage.fairBytes))
        return {label,
                say("Other programs hold the rest. For a full pass, close games, browsers and video players first."),
                Tone::Warning};
    return {label, say("That is enough for a full pass.")};
}

Table claimsTable(const RunRecord& record) {
    const auto& device = record.start.device;
    const auto sensors = record.extremes().sensors;
    Table table{{"", say("Claimed"), say("Measured")}};
    if (const auto real = realMemoryBytes(record); real != device.memoryBytes)
        table.add({memoryLabel(device), formatBytes(device.memoryBytes), say("only {} is real", formatBytes(real))},
                  Tone::Bad);
    else
        table.add({memoryLabel(device), formatBytes(device.memoryBytes),
                   say("{} tested", formatBytes(record.coverage.bytesTested))});
    const auto channels = record.followUp.placesByChannel.size();
    table.add({say("Memory bus"), orUnavailable(busText(record)),
               channels > 0 ? sayFor(channels, "{} channel", "{} channels", channels) : ""});
    const auto speed = sustainedBandwidth(record);
    table.add({say("Bandwidth"),
               record.card.peakBytesPerSecond ? say("{} at most", formatBandwidth(*record.card.peakBytesPerSecond))
                                              : say("not available"),
               joined({bandwidthText(speed), bandwidthRemark(record)}, ", ")},
              toneOfBandwidth(assess(record)));
    table.add({say("Memory clock"), readingText(record.card.maxMemoryMegahertz, "MHz"),
               readingText(workingMemoryMegahertz(record), "MHz")});
    table.add(
        {say("Link"), orUnavailable(linkText(record.card.maxLinkGeneration, record.card.maxLinkWidth)),
         joined({linkText(sensors.linkGeneration, sensors.linkWidth), bandwidthText(record.probe.linkBytesPerSecond)},
                ", ")});
    const auto units = device.answers.whole("compute_units");
    table.add({say("Compute units"), orUnavailable(units > 0 ? formatCount(units) : ""), ""});
    table.add({say("PCI ids"),
               device.pciDeviceId != 0 ? fmt::format("{:04x}:{:04x}", device.vendorId, device.pciDeviceId)
                                       : say("vendor {:04x}", device.vendorId),
               ""});
    return table;
}

Facts partFacts(const RunRecord& record) {
    const std::array names{say("Memory"), say("Link"), say("Cache"), say("Core")};
    const std::array words{say("not tested"), say("partly tested"), say("OK"), say("suspect"), say("faulty")};
    Facts facts;
    for (const auto state : assess(record).parts)
        facts.push_back({names.at(facts.size()), words.at(static_cast<std::size_t>(state))});
    return facts;
}

std::string bandwidthRemark(const RunRecord& record) {
    const auto speed = assess(record).speed;
    return !speed          ? ""
           : speed->slow   ? say("slow: {:.2g}% of its peak", 100 * speed->shareOfPeak)
           : speed->normal ? say("normal")
                           : say("{:.0f}% of its peak", 100 * speed->shareOfPeak);
}

Tone toneOfErrors(const Assessment& assessment, const RunRecord& record) {
    return record.errorCount() == 0 ? Tone::Neutral : assessment.tuning.tooHigh ? Tone::Warning : Tone::Bad;
}

Tone toneOfBandwidth(const Assessment& assessment) {
    return assessment.speed && assessment.speed->slow ? Tone::Warning : Tone::Neutral;
}

Facts keyFigures(const RunRecord& record) {
    const auto sensors = record.running() ? record.sensors : record.extremes().sensors;
    const auto speed = record.running() ? recentBandwidth(record) : sustainedBandwidth(record);
    // A bare 0 would read as a pass.
    const auto assessment = assess(record);
    const bool counted = record.running() || record.errorCount() > 0 || assessment.verdict == Verdict::Pass;
    return {
        {say("Tested"), partOfText(record.coverage.bytesTested, record.start.device.memoryBytes)},
        {say("Errors"), counted ? formatCount(record.errorCount()) : say("unknown"), toneOfErrors(assessment, record)},
        {joined({say("Bandwidth"), bandwidthRemark(record)}, ", "), speed > 0 ? formatBandwidth(speed) : "–",
         toneOfBandwidth(assessment)},
        {say("Memory clock"),
         readingText(record.running() ? sensors.memoryMegahertz : workingMemoryMegahertz(record), "MHz"),
         assessment.hasGap(Gap::LowClock) ? Tone::Warning : Tone::Neutral},
        {temperaturesLabel(sensors), temperaturesText(sensors),
         assessment.cooling == Cooling::TooHot ? Tone::Warning : Tone::Neutral}};
}

} // namespace vrs
