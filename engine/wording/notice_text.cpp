#include "wording/notice_text.h"

#include "base/quantities.h"
#include "base/text.h"
#include "device/device.h"
#include "memtests/catalogue.h"
#include "memtests/fault.h"
#include "wording/driver_advice.h"

namespace vrs {
namespace {

std::string failedCallText(const Values& values) {
    return say("{} failed with error {}.", values.text("call"), values.text("status"));
}

std::string simulationText(const Values& values) {
    const auto kinds = faultKinds();
    const auto kind = std::ranges::find(kinds, values.text("fault"), &FaultKind::id);
    auto what = say("Simulated fault: {}.", kind == kinds.end() ? values.text("fault") : say(kind->description));
    if (!values.has("offset"))
        return what;
    const auto offset = formatOffset(values.whole("offset"));
    return what + ' ' +
           (values.has("bit") ? say("It is at offset {}, bit {}.", offset, values.whole("bit"))
                              : say("It joins offsets {} and {}.", offset, formatOffset(values.whole("other_offset"))));
}

// What the card did when the host asked it without any kernel, after the kernels had given nonsense.
std::string withRoundTrip(const std::string& failure, const Values& values) {
    if (!values.has("words"))
        return failure;
    const auto bytes = formatBytes(values.whole("words") * wordBytes);
    return failure + ' ' +
           (values.whole("count") == 0 ? say("The computer then wrote {} to the card's memory and read it back without "
                                             "the test program. All of it "
                                             "was right, which points at the driver.",
                                             bytes)
                                       : say("The computer then wrote {} to the card's memory and read it back without "
                                             "the test program. {:.3g}% of "
                                             "it was wrong, which points at the card.",
                                             bytes, 100 * ratio(values.whole("count"), values.whole("words"))));
}

} // namespace

std::string causeText(const Cause& cause) {
    const auto& values = cause.values;
    const auto size = [&](ValueName name) { return formatBytes(values.whole(name)); };
    switch (cause.code) {
    case Cause::None:
        break;
    case Cause::Quoted:
        return joined({values.text("path"), values.text("text")}, ": ");
    case Cause::NoDevice:
        return joined({values.has("vendor_id") ? missingCardText(values)
                                               : say("No graphics card with an OpenCL driver was found."),
                       driverAdvice(values)},
                      " ");
    case Cause::DeviceGone:
        return say("{} is no longer there. Refresh the list of devices.", values.text("name"));
    case Cause::OldOpenCl:
        return say("Its driver has {}, and 1.2 is needed.", values.text("version"));
    case Cause::CannotOpen:
        return joined({values.whole("busy") != 0
                           ? say("The card could not be opened; another program may have it to itself.")
                           : say("The driver could not open the card. Restart the computer; if that does not help, "
                                 "install the maker's latest driver."),
                       failedCallText(values)},
                      " ");
    case Cause::BuildFailed:
        return say("The driver could not build the test program (error {}). {}", values.text("status"),
                   values.text("log"));
    case Cause::BuildTooSlow:
        return say("The driver was still building the test program after {}. A longer --timeout gives it more time.",
                   formatDuration(values.number("seconds")));
    case Cause::SizeNotFree:
        return say("{} cannot be tested: only {} of this device's {} is free.", size("wanted_bytes"),
                   size("free_bytes"), size("device_bytes")) +
               (values.whole("page_file") != 0 ? ' ' + say("Windows allows no more until its page file is made larger.")
                                               : "");
    case Cause::NothingFree:
        return say("That is less than 1 MiB: only {} of memory is free.", size("free_bytes"));
    case Cause::SizeNotGiven:
        return say("{} cannot be tested: the device gave only {} of its own memory.", size("wanted_bytes"),
                   size("given_bytes"));
    case Cause::TooLittleTested:
        return say("Only {} could be tested; a verdict needs at least {}.", size("bytes"), size("needed_bytes"));
    case Cause::NotOnCard:
        return values.whole("iterations") == 0
                   ? say("No whole iteration is known to have run in the card's own memory.")
                   : say("Only part of the run is known to have been in the card's own memory.");
    case Cause::CoreTooHot:
        return say("The core reached {:.0f} °C; the limit is {:.0f} °C.", values.number("celsius"),
                   values.number("limit_celsius"));
    case Cause::MemoryTooHot:
        return say("The memory reached {:.0f} °C; its limit is {:.0f} °C.", values.number("celsius"),
                   values.number("limit_celsius"));
    case Cause::CallFailed:
        return failedCallText(values);
    case Cause::WorkMissing:
        return withRoundTrip(say("The driver accepted work, but the device did not do all of it."), values);
    case Cause::CountersCorrupt:
        return withRoundTrip(say("The test program's counters kept coming back corrupt."), values);
    case Cause::WritesDropped:
        return say("{} in one piece keeps nothing that is written to it: the driver is dropping writes, or that memory "
                   "is not there.",
                   size("bytes"));
    case Cause::ContentsLost:
        return say("{} in one piece lost its contents at once and then worked again, as when the GPU is reset.",
                   size("bytes"));
    case Cause::PlantedErrorsMissed:
        return withRoundTrip(say("The self-check planted errors, and the device did not report exactly those."),
                             values);
    case Cause::StoresWrong:
        return withRoundTrip(say("In the self-check, the device did not write what it was told to write."), values);
    case Cause::SimulatedLoss:
        return say("The simulated card was lost.");
    case Cause::NoProgress:
        return say("The driver made no progress for {}.", formatDuration(values.number("seconds")));
    case Cause::DriverCrashed:
        return say("The driver crashed ({}).", values.text("how"));
    case Cause::DriverExited:
        return say("The driver quit, with exit code {}.", values.whole("exit_code"));
    case Cause::JournalDamaged:
        return say("Lines of it are changed or missing, and they may have held errors.");
    case Cause::LaterVersion:
        return say("It seems to have been made by a later version of VRAMscope; open it with that one.");
    case Cause::DeadlinePassed:
        return say("The deadline passed before there was a verdict.");
    case Cause::GpuMissing:
        return say("A GPU is missing: found {} of the {} expected.", values.whole("found"), values.whole("expected"));
    case Cause::NothingSupported:
        return say("This device supports none of the chosen tests.");
    case Cause::Slept:
        return say("The computer slept, and the driver could not go on afterwards.");
    case Cause::NeedsReset:
        return values.whole("count") > 0 ? say("The card refused the test, and reports errors that its ECC could not "
                                               "correct. Restart the computer.")
                                         : say("The driver says that the card needs a reset. Restart the computer.");
    case Cause::Killed:
        return say("The test was killed from outside, as happens when the computer runs out of memory or a limit on "
                   "CPU time is reached.");
    case Cause::OutOfMemory:
        return say("The card's memory or the computer's is full: close other programs. {}", failedCallText(values));
    case Cause::SeveralSlices:
        return say("Nothing was checked: NVIDIA's driver shows a program only one of several MIG slices.");
    case Cause::OwnBug:
        return say("VRAMscope itself failed ({}). Please report this.", values.text("what"));
    }
    return {};
}

std::string noticeText(const Notice& notice) {
    const auto& values = notice.values;
    // Journals of format 1 hold the sentence in place of the values.
    if (values.has("text"))
        return values.text("text");
    switch (notice.code) {
    case Notice::SystemRam:
        return values.whole("cpu") != 0 ? say("This device is the CPU: the run tests system RAM, not a graphics card.")
                                        : say("This GPU has no memory of its own: the run tests system RAM.");
    case Notice::Suspended:
        return say("The computer slept, so the step that it cut short was run again.");
    case Notice::Journal:
        return say(
            "The journal cannot be written ({}). The run goes on, but its result may be lost unless you save a report.",
            joined({values.text("path"), values.text("error")}, ": "));
    case Notice::Damaged:
        return say("Part of the journal is damaged, so results may be missing: test again.");
    case Notice::LaterVersion:
        return say(
            "This journal was made by a later version of VRAMscope. What this version does not know was skipped.");
    case Notice::Simulated:
        return simulationText(values);
    case Notice::PlatformUnreadable:
        return say("The OpenCL driver {} could not be read, so a graphics card may have been left out: reinstall or "
                   "remove that driver.",
                   values.text("name"));
    case Notice::FitsCache:
        return say("{} may stay in the GPU's cache and never reach the memory chips. Test 1 GiB or more if you can.",
                   formatBytes(values.whole("bytes")));
    case Notice::LowCoverage:
        return say("Other programs held so much of the card's memory that only {:.0f}% could be tested: close them, "
                   "and test again.",
                   100 * values.number("share"));
    case Notice::SmallPageFile:
        return say("Windows' page file did not grow, so only {:.0f}% of the card's memory could be tested: let Windows "
                   "manage its size, free some disk space, and test again.",
                   100 * values.number("share"));
    case Notice::Spilled:
        return say("{} seems to have been put in system RAM, and was left out: close other programs that use the card, "
                   "and test again.",
                   formatBytes(values.whole("bytes")));
    case Notice::AllSlow:
        return say("All of the memory was too slow to be the card's own: close other programs that use the card, and "
                   "test again. It ran at {}, and the link to the computer at {}.",
                   formatBandwidth(values.number("bytes_per_second")),
                   formatBandwidth(values.number("link_bytes_per_second")));
    case Notice::EccCorrected:
        return say("The card's ECC had to correct errors, which may grow: test again, and report the card to its "
                   "vendor if they keep coming. It corrected {} in this run.",
                   formatCount(values.whole("count")));
    case Notice::RemappingFailed:
        return say("The card reports a bad row of memory that it could not replace.");
    case Notice::CardMissing:
        return say("{} It was not tested. {}", missingCardText(values), driverAdvice(values));
    case Notice::SmallBar:
        return say("The driver offers only {} of this card's memory: turn on Resizable BAR in the computer's BIOS, and "
                   "test again.",
                   formatBytes(values.whole("bytes")));
    case Notice::SensorFault:
        return say("A temperature sensor reads {:.0f} °C, which cannot be true. It is ignored.",
                   values.number("celsius"));
    case Notice::RemapPending:
        return say(
            "The card is waiting to replace a bad row of memory: reset it or restart the computer, and test again.");
    case Notice::ManyRemappedRows:
        return sayFor(
            values.whole("count"),
            "The card has replaced {} bad row of memory in its life, and may run out of spares: test it regularly.",
            "The card has replaced {} bad rows of memory in its life, and may run out of spares: test it regularly.",
            formatCount(values.whole("count")));
    case Notice::OnChipEcc:
        return say(
            "The card reports errors inside the GPU that it could not correct: report it to its vendor. There were {}.",
            formatCount(values.whole("count")));
    case Notice::PcieReplays:
        return say("The link to the computer had to repeat {} transfers within a minute: reseat the card, and check "
                   "any riser cable. Up to {:.0f} is normal.",
                   formatCount(values.whole("count")), values.number("allowed"));
    case Notice::Xid:
        return say("NVIDIA's driver logged the error Xid {} during the run: restart the computer, and test again.",
                   values.whole("xid"));
    case Notice::NarrowLink:
        return say("The card's link to the computer runs at x{} of a possible x{}. That is normal in a laptop or a "
                   "second slot; otherwise, reseat the card.",
                   values.whole("lanes"), values.whole("max_lanes"));
    case Notice::SlowLink:
        return say(
            "The card's link to the computer stayed at PCIe {}.0 of a possible {}.0. Unless the computer is that "
            "old, reseat the card, and check any riser cable and the slot's speed in the BIOS.",
            values.whole("generation"), values.whole("max_generation"));
    case Notice::NeedsReset:
        return say("The driver says that the card needs a reset: reset it or restart the computer, and test again.");
    case Notice::ManyRetiredPages:
        return say("The card has retired so many bad pages of memory, {}, that its maker should take it back: report "
                   "it to its vendor.",
                   formatCount(values.whole("count")));
    case Notice::RecordCorrupt:
        return say("The card's own record of its bad memory, the InfoROM, is corrupt: report it to its vendor.");
    case Notice::EarlierEcc:
        return say("Before this run, the card had errors that its ECC could not correct: reset it or restart the "
                   "computer, and test again. There were {} since the driver started.",
                   formatCount(values.whole("count")));
    case Notice::OtherProgram:
        return values.text("name").empty()
                   ? say("Another program was using the GPU, which weakens the test: close it, and test again.")
                   : say("Another program, {}, was using the GPU, which weakens the test: close it, and test again.",
                         values.text("name"));
    case Notice::CountersSpoilt:
        return say(
            "VRAMscope's own counters, which lie in the card's memory, came back spoilt. It then kept many copies "
            "of them, which slowed the checking; the counts are exact for what was checked. Batches of work with "
            "spoilt counters: {}. Wrong words in those: {}.",
            formatCount(values.whole("batches")), formatCount(values.whole("count")));
    case Notice::TestUnproved:
        return say("In the self-check, {} disagreed with the CPU everywhere, so its results were left out. That points "
                   "at the driver's compiler, or at a very unstable core.",
                   testName(values.text("test")));
    case Notice::Foreign:
        return say("This result came in a file. It says nothing about the card in this computer.");
    case Notice::HeatThrottled:
        return say("The GPU slowed itself down because it was too hot: check its fans and airflow.");
    case Notice::MemoryHot: {
        const auto [celsius, limit] = std::pair(values.number("celsius"), values.number("limit_celsius"));
        return celsius > limit ? say("The memory reached {:.0f} °C, above its limit of {:.0f} °C: check its thermal "
                                     "pads and the airflow.",
                                     celsius, limit)
                               : say("The memory reached {:.0f} °C, close to its limit of {:.0f} °C: check its thermal "
                                     "pads and the airflow.",
                                     celsius, limit);
    }
    case Notice::PowerBrake:
        return say("The card's emergency brake has cut its clocks: check its power cables and the power supply.");
    case Notice::ComputeClock:
        return say("The driver ran the memory at {} MHz for this test, and runs it at up to {} MHz in games. An "
                   "overclock that passes here can still fail in a game.",
                   values.whole("mhz"), values.whole("max_mhz"));
    case Notice::NoTemperature:
        return say("This device gives no temperature, so the limit of {:.0f} °C cannot stop the test.",
                   values.number("limit_celsius"));
    case Notice::HiddenHeat:
        return say("The card slowed itself down for heat with its core at only {:.0f} °C, which points at hot memory: "
                   "check its thermal pads and the airflow.",
                   values.number("celsius"));
    case Notice::HotSpot:
        return say("The GPU's hot spot reached {:.0f} °C with its edge at only {:.0f} °C, so the cooler makes poor "
                   "contact: have it refitted, or return the card.",
                   values.number("celsius"), values.number("edge_celsius"));
    case Notice::CorePinned:
        return say(
            "The core stayed at {:.0f} of its {:.0f} MHz under full load: switch the computer off and on again, on "
            "mains power, and test again.",
            values.number("mhz"), values.number("max_mhz"));
    case Notice::ClockFell:
        return say(
            "The memory clock fell from {:.0f} to {:.0f} MHz for {:.0f}% of the test, and most faults show only at "
            "speed: turn off power saving, and test again on mains power.",
            values.number("max_mhz"), values.number("mhz"), 100 * values.number("share"));
    case Notice::LowBandwidth:
        return say(
            "The memory ran at only {:.2g}% of its peak bandwidth, and a sound card reaches 75% or more: restart the "
            "computer, and test again with nothing else running.",
            100 * values.number("share"));
    case Notice::Froze:
        return say("The driver froze for {}, and then went on: update the driver, and test again.",
                   formatDuration(values.number("seconds")));
    case Notice::SensorLost:
        return say(
            "The temperature sensor stopped answering {} into the test, at {:.0f} °C, so the temperature limit was "
            "off from then on.",
            formatDuration(values.number("seconds")), values.number("celsius"));
    case Notice::SensorLostHot:
        return say(
            "The temperature sensor stopped answering {} into the test, at {:.0f} °C, so the temperature limit was "
            "off from then on: check the GPU's fans and airflow.",
            formatDuration(values.number("seconds")), values.number("celsius"));
    case Notice::OlderChip:
        return say(
            "The chip is older than the card's name says, so the card may be counterfeit: return it to its seller. "
            "Its compute capability is {:.1f}, and this series has at least {:.1f}.",
            values.number("capability"), values.number("least_capability"));
    case Notice::BusRetries:
        return say("Bandwidth fell by {:.0f}% for {} at steady clocks: close other programs that use the GPU, and "
                   "test again. If it still falls, the memory is retrying transfers, and its clock is too high.",
                   100 * values.number("lost_share"), formatDuration(values.number("seconds"))) +
               (values.whole("heat_unknown") != 0
                    ? ' ' + say("This card gives no memory temperature, and hot memory looks the same.")
                    : "");
    }
    return {};
}

std::string noticeLine(const Notice& notice) {
    return notice.isFlagged() ? say("Warning: {}", noticeText(notice)) : noticeText(notice);
}

std::string problemText(const DeviceInfo& unreadable) {
    const auto platform = say("Platform {}", unreadable.platformIndex) +
                          (unreadable.platform.empty() ? "" : " (" + unreadable.platform + ")");
    return say("{} could not be read{}. {}", platform,
               unreadable.deviceIndex > 0 ? say(" at device {}", unreadable.deviceIndex) : "",
               causeText(unreadable.problem));
}

} // namespace vrs
