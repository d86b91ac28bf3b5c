#include "commands.h"

#include "base/text.h"
#include "console.h"
#include "diagnosis/verdict.h"
#include "journal/history.h"
#include "journal/journal.h"
#include "listings.h"
#include "report/system_details.h"
#include "report/wording.h"
#include "run/run.h"
#include "supervisor/listing.h"

#include <future>

namespace vrs {
namespace {

DeviceList listAndWarn(const Options& options, const std::atomic<bool>& stop) {
    const auto& plan = options.plan;
    auto list = listDevicesInWorkers(
        plan.deadlineSeconds > 0 ? std::min(plan.timeoutSeconds, plan.deadlineSeconds / 2) : plan.timeoutSeconds, stop);
    for (const auto& device : list.unreadable)
        printError(problemText(device));
    return list;
}

fs::path prepareFiles(const Options& options) {
    auto journal = options.journal.empty() ? newJournalPath() : pathOf(options.journal);
    options.outputs.check({journal});
    if (!options.dumpFolder.empty()) {
        std::error_code reportedBelow;
        fs::create_directories(pathOf(options.dumpFolder), reportedBelow);
        requireWritable(pathOf(options.dumpFolder) / "kernels.log");
    }
    return journal;
}

/// Empty, with the reason in the log, if there is nothing to test.
std::optional<RunOrder> orderFor(const Options& options, const RunControls& controls, RunLog& log) {
    RunEnded end{Ending::Stopped};
    Clock wall;
    try {
        const auto list = listAndWarn(options, controls.stop);
        if (!controls.stop)
            return RunOrder{list, chooseDevices(list, options.devices), options.plan, options.dumpFolder,
                            wall.seconds()};
    } catch (const InputError& error) {
        end = {Ending::CouldNotStart, Cause::quoting(error.what())};
    } catch (const StartFailure& failure) {
        end = {Ending::CouldNotStart, failure.cause};
    }
    log.add(0, {0, end});
    return std::nullopt;
}

// The supervisor has a thread of its own, so that a terminal that blocks does not hold up the test.
void runAll(const RunOrder& order, RunLog& log, Console& console, const RunControls& controls) {
    console.line(say("VRAMscope {}, preset {}, seed {}", productVersion(), presetText(order.plan), order.plan.seed));
    for (const auto& device : order.devices)
        console.line(say("Device {}/{}: {} ({})", device.platformIndex, device.deviceIndex, deviceLabel(device),
                         kindName(device.kind)));
    log.restart(order.devices.size());
    auto supervisor = std::async(std::launch::async, [&] { supervise(order, log, controls); });
    while (supervisor.wait_for(std::chrono::milliseconds(200)) != std::future_status::ready)
        console.showProgress(log.records());
    supervisor.get();
}

} // namespace

int testCommand(const Options& options, const RunControls& controls) {
    const auto journal = prepareFiles(options);
    Console console(options);

    // A journal for no device comes first, so that an earlier pass cannot stand in for a run that never began.
    RunLog log(journal, 1);
    if (const auto& old = log.earlierJournal())
        console.line(say("The earlier journal is now {}", plainText(textOf(*old))));
    log.add(0, {0, startOf({}, options.plan)});
    if (const auto order = orderFor(options, controls, log))
        runAll(*order, log, console, controls);

    const auto records = options.outputs.isPrivate ? withoutIdentity(log.records()) : log.records();
    const bool written = options.outputs.write(records);
    for (const auto& record : records)
        console.showResult(record);
    console.line(say("Journal: {}", plainText(textOf(journal))));
    console.line(finalLine(records));
    if (options.keptPasses)
        prunePasses(journal, options.plan.preset, *options.keptPasses);
    return options.outputs.exitCode(worstRun(records), written);
}

int listCommand(const Options& options) {
    const auto list = listAndWarn(options, false);
    const auto& json = options.outputs.json;
    if (json.empty() || json == "-") {
        print(stdout, json.empty() ? deviceListing(list) : systemDetails(list));
    } else {
        requireNoJournal(pathOf(json));
        writeAtomically(pathOf(json), systemDetails(list));
    }
    for (const auto& card : list.missing)
        printError(causeText({Cause::NoDevice, card}));
    if (!list.devices.empty())
        return 0;
    if (list.missing.empty())
        printError(causeText({Cause::NoDevice, noDeviceFacts(list)}));
    return static_cast<int>(list.unreadable.empty()
                                ? Verdict::CouldNotTest
                                : verdictOf(false, endingOfUnreadable(list.unreadable.front()).ending));
}

} // namespace vrs
