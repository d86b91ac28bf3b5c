#include "wording/finding_text.h"

#include "base/text.h"
#include "wording/facts.h"

#include <cmath>
#include <numeric>

namespace vrs {
namespace {

std::string oddsText(double chance) {
    return chance < 1e-9 ? say("less than 1 in a billion")
                         : say("1 in {}", formatCount(static_cast<std::uint64_t>(std::llround(1 / chance))));
}

std::string bitsText(std::uint64_t mask) {
    std::vector<std::string> positions;
    for (unsigned bit = 0; bit < 32; ++bit)
        if ((mask >> bit & 1) != 0)
            positions.push_back(std::to_string(bit));
    if (positions.size() > 8)
        return say("many bits");
    return positions.size() == 1 ? say("bit {}", positions.front()) : say("bits {}", joined(positions, ", "));
}

class FindingWriter {
public:
    FindingWriter(const Finding& finding, const Assessment& assessment, const RunRecord& record)
        : finding_(finding), assessment_(assessment), record_(record) {}

    [[nodiscard]] FindingText words() const {
        switch (finding_.code) {
        case Finding::EccUncorrected:
            return {say("The card's ECC could not correct some errors"),
                    say("Its counter rose by {} during the run.", formatCount(record_.eccUncorrected))};
        case Finding::RemappingFailed:
            return {say("The card has a bad row of memory that it cannot replace"),
                    say("Its own health record says that row remapping failed.")};
        case Finding::MirroredCapacity:
            return {say("The memory size is fake: the real size is {}", formatBytes(as<MisplacedData>().realBytes)),
                    say("Of the {} tested, the rest only repeats that memory: data written at one offset appears at "
                        "another, every time.",
                        formatBytes(record_.coverage.bytesTested))};
        case Finding::Addressing:
            return {say("Data turns up at the wrong address"),
                    finding_.cameBack ? say("After every rewrite, the same places hold good data that belongs "
                                            "elsewhere, such as {} away.",
                                            formatBytes(as<MisplacedData>().distance))
                                      : say("Wrong words hold good data that belongs elsewhere, such as {} away.",
                                            formatBytes(as<MisplacedData>().distance))};
        case Finding::DeadChannel:
            return {
                say("A memory chip or its channel does not answer"),
                finding_.cameBack
                    ? say("The same stripes, {:.2g}% of the memory, are wrong after every rewrite.", percentOfStripes())
                    : say("{:.2g}% of the words that were read were wrong in many bits.", percentOfStripes())};
        case Finding::FixedCells:
            if (!finding_.cameBack)
                return {say("The errors keep to one small part of the memory"),
                        joined({say("Places that were seen to fail: {}, none of them twice.",
                                    formatCount(as<BadPlaces>().count)),
                                rangeText()},
                               " "),
                        "cells"};
            return {as<BadPlaces>().count == 1 ? say("The same place fails again and again")
                                               : say("The same places fail again and again"),
                    say("The same memory fails again after it is rewritten.") + ' ' + placesText(), "cells"};
        case Finding::Fading:
            return {say("Data fades when it is left alone"),
                    say("The same memory works when it is read at once, and fails again after a wait.") + ' ' +
                        placesText(),
                    "cells"};
        case Finding::Link:
            return {say("Data is spoilt on its way to or from the card"),
                    joined({say("Words that were wrong after crossing the link: {}. The same data was right when it "
                                "stayed on the card.",
                                formatCount(as<LooseErrors>().count)),
                            doubtText()},
                           " ")};
        case Finding::ComputeUnit:
            return {say("One small part of the GPU makes the errors"),
                    say("{} of {} separate errors were seen by compute unit {}, wherever in memory they were.",
                        formatCount(as<UnitSightings>().events), formatCount(as<UnitSightings>().allEvents),
                        as<UnitSightings>().unit)};
        case Finding::Cache:
            return {
                say("Data goes wrong in the GPU's cache"),
                joined({say("Words that were read wrongly from the cache: {}.", formatCount(as<LooseErrors>().count)),
                        doubtText()},
                       " ")};
        case Finding::LocalMemory:
            return {say("Data goes wrong inside the GPU's core"),
                    say("Words that were wrong in the compute units' local memory: {}.",
                        formatCount(as<LooseErrors>().count))};
        case Finding::Arithmetic:
            return {say("The GPU calculates wrongly"),
                    joined({say("Wrong calculations: {}.", formatCount(as<LooseErrors>().events)), doubtText()}, " ")};
        case Finding::WeakBit:
            return lineText(say("The same bit of the data keeps going wrong"), {});
        case Finding::DataLine:
            if (as<DataLine>().kind == DataLine::Bridged)
                return lineText(say("The errors come from a few wires to a memory chip"),
                                say("They lie on data lines that fail together, as bridged ones do."));
            return lineText(say("The errors come from one wire to a memory chip"), say("They lie on one data line."));
        case Finding::ByteLane:
            return lineText(say("The errors come from one group of wires to a memory chip"),
                            say("They lie in one byte lane."));
        case Finding::Marginal:
            return withRereads(
                say("Errors keep coming at new places"),
                joined({sayFor(as<LooseErrors>().events, "At least {} separate error was seen.",
                               "At least {} separate errors were seen.", formatCount(as<LooseErrors>().events)),
                        triedText(say("The old places worked when they were tried again."))},
                       " "));
        case Finding::SingleEvent:
            return withRereads(assessment_.retest && assessment_.retest->failedBefore
                                   ? say("It happened once in this test")
                                   : say("It happened only once"),
                               singleEventText());
        case Finding::Unclear:
            return {say("No one part stands out"), say("The errors are too few to blame one part of the card.")};
        case Finding::ClockTooHigh:
            return {say("The memory failed only above its best clock"),
                    say("It was clean at a lower clock, so this does not show that it is faulty.")};
        case Finding::RepeatedCrash:
            return {say("It goes down under the same load each time"),
                    say("The run before this one went down under that load too, so this is unlikely to be chance.")};
        case Finding::FewChannels:
            return {
                say("The errors point at one memory chip"),
                say("{} of the {} failing places lie in {} of the {} channels of this card's memory. The odds of that "
                    "by luck are {}. Software cannot tell which chip serves them; \"Find the bad chip\" helps a "
                    "repairer.",
                    as<Concentration>().places, std::reduce(channels().begin(), channels().end()),
                    as<Concentration>().channels, channels().size(), oddsText(as<Concentration>().chance))};
        case Finding::AllChannels:
            return {say("No single chip stands out"),
                    say("The {} failing places are spread over {} of the {} channels of this card's memory, much as "
                        "random ones would be.",
                        as<Concentration>().places, as<Concentration>().channels, channels().size())};
        case Finding::WarmUp:
            return {say("The errors began after warm-up"),
                    record_.firstErrorSeconds
                        ? say("The first {} were clean; after that, errors kept coming.",
                              formatDuration(*record_.firstErrorSeconds))
                        : say("The same test was clean at first; after that, errors kept coming.")};
        case Finding::LoadSteps:
            return {say("The errors come as the load jumps, which points at the card's power delivery"),
                    say("They come just as idle turns to full load, and far less often under a steady load. Check the "
                        "power cables and any undervolt; a repairer would look at the card's voltage regulators.")};
        }
        return {};
    }

private:
    template <typename Details>
    [[nodiscard]] const Details& as() const {
        return std::get<Details>(finding_.details);
    }
    [[nodiscard]] const std::vector<std::uint64_t>& channels() const { return record_.followUp.placesByChannel; }
    [[nodiscard]] double percentOfStripes() const { return std::min(100 * as<BadStripes>().share, 99.0); }
    [[nodiscard]] std::string triedText(const std::string& text) const {
        return record_.followUp.rounds > 0 ? text : "";
    }

    [[nodiscard]] std::string doubtText() const {
        return assessment_.stateOf(*findingKinds.at(finding_.code).part) == PartState::Suspect
                   ? say("They are too few to rule out the memory, which held that data too.")
                   : "";
    }

    [[nodiscard]] std::string singleEventText() const {
        const auto& error = as<LooseErrors>();
        if (record_.errors.words > 1 && error.firstOffset)
            return joined({say("Words that went wrong at that one moment, in {}: {}.", testName(error.test),
                               formatCount(record_.errors.words)),
                           triedText(say("The places worked when they were tried again."))},
                          " ");
        if (!error.firstOffset)
            return say("One error, in {}.", testName(error.test.empty() ? selfCheckId : error.test));
        return joined({say("One error, at offset {}, in {}.", formatOffset(*error.firstOffset), testName(error.test)),
                       triedText(say("The place worked when it was tried again."))},
                      " ");
    }

    [[nodiscard]] std::string placesText() const {
        const auto& places = as<BadPlaces>();
        if (places.count == 1)
            return say("The place is at offset {}, in {}.", formatOffset(places.firstOffset), bitsText(places.bits));
        return joined({sayFor(places.count, "At least {} place does, in {}.", "At least {} places do, in {}.",
                              places.count, bitsText(places.bits)),
                       rangeText()},
                      " ");
    }

    [[nodiscard]] std::string rangeText() const {
        const auto& regions = record_.errors.regions;
        if (regions.empty())
            return {};
        const auto begin = regions.begin()->first * record_.coverage.regionBytes;
        const auto end = (regions.rbegin()->first + std::uint64_t{1}) * record_.coverage.regionBytes;
        return say("All errors lie in the {} from offset {} to {}.", formatBytes(end - begin), formatOffset(begin),
                   formatOffset(end));
    }

    [[nodiscard]] FindingText lineText(const std::string& title, const std::string& term) const {
        const auto& line = as<DataLine>();
        std::uint64_t raised = 0;
        std::uint64_t all = 0;
        for (unsigned bit = 0; bit < 32; ++bit)
            if ((line.mask >> bit & 1) != 0) {
                raised += record_.errors.raised.at(bit);
                all += record_.errors.bitsAt(bit);
            }
        const auto direction = ratio(raised, all) >= 0.99   ? say("always 0 read as 1")
                               : ratio(raised, all) <= 0.01 ? say("always 1 read as 0")
                                                            : say("in both directions");
        const auto text =
            joined({term, say("{} of {} separate errors are in {}, {}. The odds of that by luck are {}.", line.errors,
                              line.allErrors, bitsText(line.mask), direction, oddsText(line.chance))},
                   " ");
        return finding_.cameBack
                   ? FindingText{title,
                                 text + ' ' + say("The same stripes of memory fail again after they are rewritten.")}
                   : withRereads(title, text);
    }

    [[nodiscard]] FindingText withRereads(const std::string& title, const std::string& text) const {
        constexpr double mostly = 0.8;
        const auto& rereads = assessment_.rereads;
        if (ratio(rereads.healed, rereads.all) > mostly)
            return {title,
                    text + ' ' +
                        say("When read again, {} of {} were right, so the errors happen in reading.", rereads.healed,
                            rereads.all),
                    "reading"};
        if (ratio(rereads.stayed, rereads.all) > mostly)
            return {title,
                    text + ' ' +
                        say("When read again from the chips, {} of {} stayed wrong until they were rewritten, so the "
                            "errors happen in writing.",
                            rereads.stayed, rereads.all),
                    "writing"};
        return {title, text};
    }

    const Finding& finding_;
    const Assessment& assessment_;
    const RunRecord& record_;
};

} // namespace

FindingText findingText(const Finding& finding, const Assessment& assessment, const RunRecord& record) {
    return FindingWriter(finding, assessment, record).words();
}

std::string maskedText(const Finding& finding, const Assessment& assessment) {
    if (assessment.has(Finding::SingleEvent) || assessment.has(Finding::ClockTooHigh))
        return {};
    if (const auto* line = std::get_if<DataLine>(&finding.details))
        return sayFor(line->errors, "Also seen: {} separate error in {}, which the fault above can explain.",
                      "Also seen: {} separate errors in {}, which the fault above can explain.", line->errors,
                      bitsText(line->mask));
    const auto* errors = std::get_if<LooseErrors>(&finding.details);
    if (errors == nullptr)
        return {};
    if (finding.code == Finding::Marginal)
        return say("Also seen: errors at other places in the memory, {} at least.", formatCount(errors->events));
    return errors->events < 2 ? say("Also seen, in {}: {}, from one event. That is too little to blame a part.",
                                    testName(errors->test), errorsText(errors->count))
                              : say("Also seen, in {}: {}, which the fault above can explain.", testName(errors->test),
                                    errorsText(errors->count));
}

} // namespace vrs
