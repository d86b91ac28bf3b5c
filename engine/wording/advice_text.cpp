#include "wording/advice_text.h"

#include "base/text.h"

#include <algorithm>
#include <cmath>

namespace vrs {
namespace {

bool blamesGpu(const Finding& finding) {
    const auto part = findingKinds.at(finding.code).part;
    return part == Part::Core || part == Part::Cache;
}

std::string lowerClockText(const Assessment& assessment) {
    const auto& conditions = assessment.conditions;
    const bool core = blamesGpu(assessment.findings.front());
    if (conditions.clocks == Conditions::Unknown)
        return core ? say("If the card is overclocked or undervolted, reset it in your tuning tool, such as "
                          "Afterburner, and test again. If it fails at stock settings, return the card.")
                    : say("If the card is overclocked, reset its memory clock in your tuning tool, such as "
                          "Afterburner, and test again. If it fails at stock settings, return the card.");
    const double raised = core ? conditions.coreOverclockMegahertz : conditions.memoryOverclockMegahertz;
    // Only the other clock is raised, which is a less likely cause, so one test at stock should settle it.
    if (raised <= 0)
        return say(
            "Reset the overclock in your tuning tool, and test again. If it fails at stock settings, return the card.");
    // Halving the overclock each time finds a stable one in few tests, and ends at stock.
    const double half = std::min(raised, 50 * std::ceil(raised / 100));
    return core ? say("Lower the core clock by {:.0f} MHz in your tuning tool, and test again.", half)
                : say("Lower the memory clock by {:.0f} MHz in your tuning tool, and test again.", half);
}

std::string replaceText(const Assessment& assessment) {
    switch (assessment.findings.front().code) {
    case Finding::EccUncorrected:
    case Finding::RemappingFailed:
        return say("Take the card out of service, and report it to its vendor.");
    case Finding::MirroredCapacity:
        return say("Return the card if it was sold as larger. It may be counterfeit, or carry the wrong firmware.");
    default:
        return assessment.conditions.clocks == Conditions::Raised
                   ? say("Return the card or have it repaired, unless it passes without its overclock.")
                   : say("Return the card, or have it repaired.");
    }
}

} // namespace

std::string faultText(const Assessment& assessment, const RunRecord& record) {
    const auto& lead = assessment.findings.front();
    const bool forGood = assessment.advice == Advice::Replace;
    const auto part = findingKinds.at(lead.code).part;
    if (lead.code == Finding::MirroredCapacity) {
        const auto [tested, claimed] = std::pair(record.coverage.bytesTested, record.start.device.memoryBytes);
        return say("This card has {} of real memory, not {}",
                   formatBytes(std::get<MisplacedData>(lead.details).realBytes),
                   formatBytes(tested > claimed / 2 ? claimed : tested));
    }
    if (lead.code == Finding::SingleEvent)
        return record.errorCount() == 1 ? say("The card made one error, and did not repeat it")
                                        : say("The card failed once, and did not repeat it");
    if (!part || assessment.stateOf(*part) != PartState::Faulty)
        return part == Part::Cache ? say("The card's memory or its cache makes errors") : say("The card makes errors");
    if (part == Part::Link)
        return say("The card's connection to the computer is faulty");
    if (blamesGpu(lead))
        return forGood ? say("This card's GPU chip is faulty") : say("The GPU's core makes errors");
    if (record.start.device.sharesHostMemory())
        return forGood ? say("This computer's RAM is faulty") : say("This computer's RAM is unstable");
    if (forGood)
        return say("This card's memory is faulty");
    return lead.code == Finding::Fading ? say("The memory loses data that is left alone")
                                        : say("The memory is unstable");
}

std::string remedyText(const Assessment& assessment, const RunRecord& record) {
    const auto& lead = assessment.findings.front();
    const bool ownMemory = !record.start.device.sharesHostMemory();
    switch (assessment.advice) {
    case Advice::TestMore: {
        const auto test = longerTestName(record);
        return joined({record.running() ? say("Let the test go on.")
                       : test.empty()   ? say("Test it overnight, with Until stopped.")
                                        : say("Run the {} test.", test),
                       lead.code == Finding::SingleEvent && !endedInCrash(record)
                           ? say("One error can be chance; a second means that the card is not reliable.")
                           : say("More errors will show which part makes them.")},
                      " ");
    }
    case Advice::CheckCooling:
        return say("Check the cooling: fans, dust and thermal pads. If it still fails when cool and at stock settings, "
                   "it is faulty.");
    case Advice::Reseat:
        return say("Reseat the card, remove any riser cable, and test again. If it stays, try another slot, and test "
                   "the computer's RAM.");
    default:
        break;
    }
    // A CPU or an integrated GPU has no card to return.
    if (!ownMemory && findingKinds.at(lead.code).part == Part::Memory)
        return assessment.advice == Advice::Replace
                   ? say("Confirm it with a RAM tester, such as Memtest86+, and replace the bad module.")
                   : say("If the computer's RAM is overclocked, as by XMP or EXPO, lower its clock and test again. If "
                         "it fails at stock settings, a module is faulty.");
    return joined({assessment.advice == Advice::Replace ? replaceText(assessment) : lowerClockText(assessment),
                   ownMemory && blamesGpu(lead) && assessment.advice == Advice::Replace &&
                           assessment.stateOf(Part::Memory) == PartState::Sound
                       ? say("New memory chips would not help.")
                       : ""},
                  " ");
}

std::string clocksText(const Conditions& conditions) {
    const auto [memory, core] = std::pair(conditions.memoryOverclockMegahertz, conditions.coreOverclockMegahertz);
    if (conditions.clocks != Conditions::Raised)
        return conditions.clocks == Conditions::Stock ? say("It is not overclocked.") : "";
    return memory > 0 && core > 0
               ? say("Its memory is overclocked by {:.0f} MHz, and its core by {:.0f} MHz.", memory, core)
           : memory > 0 ? say("Its memory is overclocked by {:.0f} MHz.", memory)
                        : say("Its core is overclocked by {:.0f} MHz.", core);
}

std::string longerTestName(const RunRecord& record) {
    const auto hasHad = [&](const char* preset) {
        return record.seconds >= findPreset(preset).durationSeconds ||
               (record.start.plan.preset == preset && record.end.ending == Ending::Completed);
    };
    return hasHad("thorough") ? "" : hasHad("standard") ? say("Thorough") : say("Standard");
}

} // namespace vrs
