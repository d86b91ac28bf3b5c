#include "wording/advice_text.h"

#include "base/text.h"
#include "wording/notice_text.h"
#include "wording/retest_text.h"
#include "wording/tuning_text.h"
#include "wording/verdict_text.h"

#include <algorithm>
#include <cmath>

namespace vrs {
namespace {

// Halving the overclock finds a stable one, or shows that a second try at stock is needed.
double halfOf(double overclockMegahertz) {
    return std::min(overclockMegahertz, 50 * std::ceil(overclockMegahertz / 100));
}

// A CPU or an integrated GPU has no card to return, and its memory is the computer's.
bool blamesRam(const Assessment& assessment, const RunRecord& record) {
    return record.start.device.sharesHostMemory() && assessment.stateOf(Part::Memory) == PartState::Faulty &&
           findingKinds.at(assessment.findings.front().code).part == Part::Memory;
}

// Empty if there is no longer test than the one that has just run.
std::string longerTestName(const RunRecord& record) {
    const auto hasHad = [&](const char* preset) {
        return record.seconds >= findPreset(preset).durationSeconds ||
               (record.start.plan.preset == preset && record.end.ending == Ending::Completed);
    };
    return hasHad("thorough") ? "" : hasHad("standard") ? say("Thorough") : say("Standard");
}

std::string testLongerText(const Assessment& assessment, const RunRecord& record) {
    const auto test = longerTestName(record);
    return joined({assessment.action == Action::LetItGoOn ? say("Let the test go on.")
                   : test.empty()                         ? say("Test it overnight, with Until stopped.")
                                                          : say("Run the {} test.", test),
                   assessment.has(Finding::SingleEvent) && !assessment.wentDown
                       ? say("One error can be chance; a second means that the GPU is not reliable.")
                       : say("More errors will show which part makes them.")},
                  " ");
}

std::string resetAnyOverclockText(const Assessment& assessment, const RunRecord& record) {
    if (record.start.device.sharesHostMemory() && !assessment.blamesGpu())
        return say("If the computer's RAM is overclocked, as by XMP or EXPO, lower its clock and test again. If "
                   "it fails at stock settings, a module is faulty.");
    return assessment.blamesGpu()
               ? say("If the GPU is overclocked or undervolted, reset it in your tuning tool, such as "
                     "Afterburner, and test again. If it fails at stock settings, return it.")
               : say("If the card is overclocked, reset its memory clock in your tuning tool, such as "
                     "Afterburner, and test again. If it fails at stock settings, return the card.");
}

std::string returnText(const Assessment& assessment, const RunRecord& record) {
    if (blamesRam(assessment, record))
        return say("Confirm it with a RAM tester, such as Memtest86+, and replace the bad module.");
    if (record.start.device.sharesHostMemory())
        return say("Return the computer or its processor, or have it repaired.");
    const bool memoryIsSound = assessment.stateOf(Part::Memory) == PartState::Sound;
    return joined({say("Return the card, or have it repaired."),
                   assessment.blamesGpu() && memoryIsSound ? say("New memory chips would not help.") : ""},
                  " ");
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
        return record.errorCount() == 1 ? say("The GPU made one error, and did not repeat it")
                                        : say("The GPU failed once, and did not repeat it");
    if (!part || assessment.stateOf(*part) != PartState::Faulty)
        return part == Part::Cache ? say("The GPU's memory or its cache makes errors") : say("The GPU makes errors");
    if (part == Part::Link)
        return say("The card's connection to the computer is faulty");
    if (assessment.blamesGpu())
        return forGood ? say("The GPU chip is faulty") : say("The GPU's core makes errors");
    if (record.start.device.sharesHostMemory())
        return forGood ? say("This computer's RAM is faulty") : say("This computer's RAM is unstable");
    if (forGood)
        return say("This card's memory is faulty");
    return lead.code == Finding::Fading ? say("The memory loses data that is left alone")
                                        : say("The memory is unstable");
}

std::string actionText(const Assessment& assessment, const RunRecord& record) {
    const bool integrated = record.start.device.sharesHostMemory();
    switch (assessment.action) {
    case Action::Wait:
        return progressText(record);
    case Action::NothingToFix:
        return longerTestName(record).empty()
                   ? say("There is nothing to fix.")
                   : say("There is nothing to fix. The {} test looks for rarer faults.", longerTestName(record));
    case Action::HeedWarning:
        return noticeText(assessment.warnings.front());
    case Action::RaiseMemoryClock:
        return say("Plug the computer in, turn off power saving and any limit on the memory clock, and test again.");
    case Action::SelectACard:
        return say("To test a graphics card, install its driver and select it.");
    case Action::RunAllMemoryTests:
        return say("For a full pass, run the Standard test with all of its memory tests.");
    case Action::FreeMemory:
    case Action::CloseCardPrograms:
        return say("Close other programs that use the GPU, and test again.");
    case Action::TestAllMemory:
        return say("For a full pass, test again with all of the memory.");
    case Action::TestAgain:
        return assessment.crash ? say("Test again. If the computer went down, run \"Find why it crashes\".")
                                : say("Test again.");
    case Action::FinishATest:
        return say("Let a test run to its end.");
    case Action::SendBugReport:
        return say("This is not the GPU's fault. Please send us a bug report.");
    case Action::RemoveCause:
        return causeText(record.end.cause);
    case Action::CoolDown:
        return say("Check its fans and airflow, let it cool, and test again.");
    case Action::EnableResizableBar:
        return say("Turn on Resizable BAR, and test again.");
    case Action::EnlargePageFile:
        return say("Make Windows' page file larger, and test again.");
    case Action::CloseOtherPrograms:
        return say("Close other programs, and test again.");
    case Action::UpdateDriver:
        return assessment.conditions.clocks == Conditions::Stock
                   ? say("Restart the computer, update the driver, and test again.")
                   : say("Restart the computer, update the driver, reset any overclock, and test again.");
    case Action::LetItGoOn:
    case Action::TestLonger:
        return testLongerText(assessment, record);
    case Action::LowerMemoryClock:
        return say("Lower the memory clock by {:.0f} MHz in your tuning tool, and test again.",
                   halfOf(assessment.conditions.memoryOverclockMegahertz));
    case Action::LowerCoreClock:
        return say("Lower the core clock by {:.0f} MHz in your tuning tool, and test again.",
                   halfOf(assessment.conditions.coreOverclockMegahertz));
    case Action::ResetOverclock:
        return say(
            "Reset the overclock in your tuning tool, and test again. If it fails at stock settings, return the card.");
    case Action::ResetAnyOverclock:
        return resetAnyOverclockText(assessment, record);
    case Action::CheckCooling:
        return say("Check the cooling: fans, dust and thermal pads. If it still fails when cool and at stock settings, "
                   "it is faulty.");
    case Action::Reseat:
        return say("Reseat the card, remove any riser cable, and test again.");
    case Action::ReturnCard:
        return returnText(assessment, record);
    case Action::ReturnCounterfeit:
        return say("Return the card if it was sold as larger. It may be counterfeit, or carry the wrong firmware.");
    case Action::TakeOutOfService:
        return say("Take the card out of service, and report it to its vendor.");
    case Action::HoldClock:
        return say("Wait. Leave the memory clock as it is for a few seconds.");
    case Action::RaiseClock:
        return say("Now raise the memory clock in your own tool, such as Afterburner or LACT, and wait about 5 s at "
                   "each step.");
    case Action::GoBackOrTryMore:
        return say("The last step lost bandwidth. Go back, or try one more to see if it was only a dip.");
    case Action::UseBestClock:
    case Action::StayHere:
        return marginText(assessment.tuning);
    case Action::GoBack:
        return record.running() ? say("Go back. {}", marginText(assessment.tuning)) : marginText(assessment.tuning);
    case Action::SetLowerClock:
        return say("Set a lower clock.");
    case Action::ResetAndCool:
        return integrated ? say("Reset any overclock, check the computer's fans, and test again. If it still fails, "
                                "have the computer repaired.")
                          : say("Reset any overclock, check the fans and thermal pads, and test again. If it still "
                                "fails, return the card.");
    case Action::TryAnotherSlot:
        return say("Try the card in another slot or another computer, and test this computer's RAM. If it fails there "
                   "too, return the card.");
    case Action::ServiceCooler:
        return integrated ? say("Have the computer's cooling serviced: it still runs hot, and still fails.")
                          : say("Return the card, or have its cooler and thermal pads renewed: it still runs hot, and "
                                "still fails.");
    case Action::ReturnIfAtStock:
        return integrated ? returnText(assessment, record)
                          : say("If it is now at stock settings, return the card, or have it repaired.");
    case Action::KeepTheCure:
        return keepCureText(*assessment.retest);
    case Action::FindCrashCause:
        return say("Run \"Find why it crashes\", which tries the loads one at a time.");
    case Action::CheckPower:
        return integrated ? say("Check the computer's power supply or charger, and test again.")
                          : say("Check the card's power: its cables, the power supply, and its slot or riser. Then "
                                "test again.");
    case Action::TryAnotherSupply:
        return integrated
                   ? say("Try another power supply or charger. If the computer still goes down, have it repaired.")
                   : say("Try the card with another power supply, or in another computer. If it goes down there too, "
                         "return it.");
    case Action::RuleOutSystemRam:
        return assessment.retest && assessment.retest->failedBefore
                   ? say("Test the computer's RAM with a tester such as Memtest86+.")
                   : say("Close other programs that use the GPU, and test again.");
    case Action::LookBeyondCard:
        return say("If games still crash, try another driver, and then another power supply: a game can draw power in "
                   "ways that this test does not.");
    case Action::RepeatInFull:
        return say("Run the test that failed again, in full, with the GPU as warm as it was then.");
    }
    return {};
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

} // namespace vrs
