#include "report/finding_text.h"

#include "base/text.h"
#include "memtests/catalogue.h"

#include <bit>
#include <cmath>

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

std::string stageOf(const Finding& finding) {
    const auto& values = finding.values;
    const auto mostly = [&](const char* name) { return values.number(name) > 0.8 * values.number("reread"); };
    if (finding.code == Finding::FixedCells || finding.code == Finding::Fading)
        return finding.cameBack ? "cells" : "";
    return mostly("healed") ? "reading" : mostly("stayed") ? "writing" : "";
}

std::string rereadText(const Finding& finding) {
    const auto& values = finding.values;
    if (stageOf(finding) == "reading")
        return say("When read again, {} of {} were right, so the errors happen in reading.", values.whole("healed"),
                   values.whole("reread"));
    if (stageOf(finding) == "writing")
        return say("When read again from the chips, {} of {} stayed wrong until they were rewritten, so the errors "
                   "happen in writing.",
                   values.whole("stayed"), values.whole("reread"));
    return {};
}

std::string placesText(const Finding& finding) {
    const auto& values = finding.values;
    const auto bits = bitsText(values.whole("bits"));
    if (values.whole("places") == 1)
        return say("The place is at offset {}, in {}.", formatOffset(values.whole("offset")), bits);
    auto counted = say("That was seen at {} places, in {}.", values.whole("places"), bits);
    if (!values.contains("end"))
        return counted;
    return counted + ' ' +
           say("All errors lie in the {} from offset {} to {}.",
               formatBytes(values.whole("end") - values.whole("begin")), formatOffset(values.whole("begin")),
               formatOffset(values.whole("end")));
}

std::string lineText(const Finding& finding) {
    const auto& values = finding.values;
    const double raised = values.number("raised_share");
    const auto direction = raised >= 0.99   ? say("always 0 read as 1")
                           : raised <= 0.01 ? say("always 1 read as 0")
                                            : say("in both directions");
    return joined(
        {say("{} of {} separate errors are in {}, {}. The odds of that by chance are {}.", values.whole("errors"),
             values.whole("of"), bitsText(values.whole("bits")), direction, oddsText(values.number("chance"))),
         finding.cameBack ? say("The same stripes of memory fail again after they are rewritten.")
                          : rereadText(finding)},
        " ");
}

std::string answerFor(const Finding& finding, const RunRecord& record) {
    const auto faulty = record.start.device.sharesHostMemory() ? say("This computer's RAM is faulty")
                                                               : say("This card's memory is faulty");
    switch (finding.code) {
    case Finding::MirroredCapacity:
        return say("This card has {} of real memory, not {}", formatBytes(finding.values.whole("real_bytes")),
                   formatBytes(finding.values.whole("tested_bytes") > record.start.device.memoryBytes / 2
                                   ? record.start.device.memoryBytes
                                   : finding.values.whole("tested_bytes")));
    case Finding::Fading:
        return say("The memory loses data that is left alone");
    case Finding::Link:
        return say("The card's connection to the computer is faulty");
    case Finding::ComputeUnit:
    case Finding::Cache:
    case Finding::LocalMemory:
    case Finding::Arithmetic:
        return say("The GPU's core makes errors");
    case Finding::SingleEvent:
        return finding.mayBeCoreOrMemory() ? say("The card made one error, and did not repeat it")
                                           : say("The memory made one error, and did not repeat it");
    case Finding::WeakBit:
    case Finding::DataLine:
    case Finding::ByteLane:
    case Finding::Marginal:
        return finding.cameBack ? faulty : say("The memory is unstable at this clock");
    default:
        return finding.cameBack ? faulty : say("The memory makes errors");
    }
}

class FindingWriter {
public:
    explicit FindingWriter(const RunRecord& record) : record_(record) {}

    /// The title, the evidence and the advice.
    [[nodiscard]] std::array<std::string, 3> words(const Finding& finding) const {
        const auto& values = finding.values;
        const auto size = [&](const char* name) { return formatBytes(values.whole(name)); };
        switch (finding.code) {
        case Finding::MirroredCapacity:
            return {
                say("Consistent with a fake memory size: the real size is {}", size("real_bytes")),
                say("Of the {} tested, the rest only repeats that memory: data written at one offset appears at "
                    "another, every time.",
                    size("tested_bytes")),
                repair(say(
                    "The card may be counterfeit or carry the wrong firmware. Return it if it was sold as larger."))};
        case Finding::Addressing:
            return {say("Consistent with an addressing fault"),
                    say("After every rewrite, the same places hold good data that belongs elsewhere, such as {} away.",
                        size("distance")),
                    repair(say("Reset the memory clock and test again. If it stays, return the card or have its "
                               "address lines checked."))};
        case Finding::DeadChannel:
            return {say("Consistent with a chip or channel that does not answer"),
                    say("The same stripes, {:.2g}% of the memory, are wrong after every rewrite.",
                        std::min(100 * values.number("wrong_share"), 99.0)),
                    repair(say("Return the card, or have its memory supply and solder joints checked."))};
        case Finding::FixedCells:
            return {say("Consistent with fixed bad cells"),
                    (finding.cameBack ? say("The same memory fails again after it is rewritten.")
                                      : say("The same memory failed several times during the run.")) +
                        ' ' + placesText(finding),
                    finding.cameBack
                        ? repair(say("Return the card, or have its memory repaired. Lower clocks rarely cure this."))
                        : confirm()};
        case Finding::Fading:
            return {say("Consistent with bits that fade"),
                    (finding.cameBack
                         ? say("The same memory works when it is read at once, and fails again when it is left alone "
                               "for {}.",
                               formatDuration(values.number("wait")))
                         : say("The same memory failed several times, only after it had been left alone.")) +
                        ' ' + placesText(finding),
                    say("Cells leak faster when hot. Check the memory's cooling and timings, and test again.")};
        case Finding::Link:
            return {say("Consistent with a bad link to the computer"),
                    say("Words that were wrong after crossing the link: {}. The same data was right when it stayed on "
                        "the card.",
                        formatCount(values.whole("count"))),
                    say("Reseat the card, remove any riser cable, and test again. If it stays, try another slot, and "
                        "test the computer's RAM.")};
        case Finding::ComputeUnit:
            return {say("Consistent with one faulty compute unit"),
                    say("{} of {} separate errors were seen by compute unit {}, wherever in memory they were.",
                        formatCount(values.whole("errors")), formatCount(values.whole("of")), values.whole("unit")),
                    coreAdvice()};
        case Finding::Cache:
            return {say("Consistent with a faulty cache"),
                    say("Words that were wrong without having left the GPU's cache: {}.",
                        formatCount(values.whole("count"))),
                    coreAdvice()};
        case Finding::LocalMemory:
            return {say("Consistent with faulty local memory in the GPU"),
                    say("Words that were wrong inside the compute units: {}.", formatCount(values.whole("count"))),
                    coreAdvice()};
        case Finding::Arithmetic:
            return {say("Consistent with a faulty GPU core, not memory"),
                    say("Wrong calculations: {}.", formatCount(values.whole("count"))), coreAdvice()};
        case Finding::WeakBit:
            return {say("Consistent with one weak data bit"), lineText(finding), lineAdvice(finding)};
        case Finding::DataLine:
            return {say("Consistent with one bad data line"), lineText(finding), lineAdvice(finding)};
        case Finding::ByteLane:
            return {say("Consistent with one bad byte lane"), lineText(finding), lineAdvice(finding)};
        case Finding::Marginal:
            return {say("Consistent with memory that is unstable at this clock or temperature"),
                    joined({say("Errors keep coming at new places ({} were seen), and the old places work when they "
                                "are tried again.",
                                values.whole("events")),
                            rereadText(finding)},
                           " "),
                    say("Lower the memory clock and check the cooling. If it happens at stock settings, the memory is "
                        "faulty.")};
        case Finding::SingleEvent:
            return {say("A single event, not reproduced"),
                    joined({say("One error, at offset {}, in {}.", formatOffset(values.whole("offset")),
                                testName(values.text("test"))),
                            record_.followUp.rounds > 0 ? say("The place worked when it was tried again.") : "",
                            rereadText(finding)},
                           " "),
                    say("Run longer. One error can be chance; a second means that the card is not reliable.")};
        case Finding::Unclear:
            break;
        case Finding::FewChannels:
            return {
                say("Consistent with one memory chip"),
                say("{} of the {} failing places lie in {} of the {} channels of this card's memory. The odds of that "
                    "by chance are {}.",
                    values.whole("places"), values.whole("all_places"), values.whole("few_parts"),
                    values.whole("parts"), oddsText(values.number("chance"))),
                say("Software cannot tell which chip that is. A repairer can find it with Focus, by cooling or "
                    "pressing each in turn.")};
        case Finding::AllChannels:
            return {say("No single chip stands out"),
                    say("The {} failing places are spread over {} of the {} channels of this card's memory, much as "
                        "random ones would be.",
                        values.whole("all_places"), values.whole("reached"), values.whole("parts")),
                    say("Look at the clock, the power or the GPU itself.")};
        case Finding::WarmUp:
            return {say("Began after warm-up"),
                    say("The first {} were clean; after that, errors kept coming.",
                        formatDuration(values.number("seconds"))),
                    say("Check the memory's cooling: thermal pads, fans and dust.")};
        case Finding::EccUncorrected:
            return {say("The card's ECC could not correct some errors"),
                    say("Its counter rose by {} during the run.", formatCount(values.whole("count"))),
                    say("Take the card out of service and report it to its vendor.")};
        case Finding::RemappingFailed:
            return {say("The card has a bad row of memory that it cannot replace"),
                    say("Its own health record says that row remapping failed."),
                    say("Take the card out of service and report it to its vendor.")};
        }
        if (record_.running())
            return {say("The cause is not known yet"),
                    say("The failing places are tried again at the end of the run."),
                    {}};
        return {say("The cause is not known"), say("The run ended before the failing places could be tried again."),
                confirm()};
    }

private:
    // A CPU or an integrated GPU has no card to return.
    [[nodiscard]] std::string repair(const std::string& advice) const {
        return record_.start.device.sharesHostMemory()
                   ? say("Confirm it with a RAM tester, such as Memtest86+, before you replace a module.")
                   : advice;
    }

    static std::string coreAdvice() {
        return say("Reset the core clock and voltage, and test again. New memory chips would not help.");
    }

    [[nodiscard]] std::string confirm() const {
        return record_.running() ? std::string()
                                 : say("The errors are real. Test again at stock settings and let the run finish, to "
                                       "see whether they come back.");
    }

    [[nodiscard]] std::string lineAdvice(const Finding& finding) const {
        return finding.cameBack ? repair(say("Reset the memory clock and test again. If it stays, have the solder "
                                             "joints and traces checked."))
                                : say("Lower the memory clock and test again. If the same bits fail at stock settings, "
                                      "the cause is in the hardware that carries them.");
    }

    const RunRecord& record_;
};

} // namespace

std::vector<FindingText> findingTexts(const RunRecord& record) {
    std::vector<FindingText> texts;
    for (const auto& finding : diagnose(record)) {
        const auto [title, evidence, nextStep] = FindingWriter(record).words(finding);
        texts.push_back(
            {finding.id(), title, evidence, nextStep, finding.cameBack, stageOf(finding), answerFor(finding, record)});
    }
    return texts;
}

} // namespace vrs
