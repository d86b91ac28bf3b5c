#include "commands.h"

#include "base/text.h"
#include "console.h"
#include "device/choice.h"
#include "diagnosis/assessment.h"
#include "journal/history.h"
#include "journal/journal.h"
#include "listings.h"
#include "report/system_details.h"
#include "result_files.h"
#include "run/run.h"
#include "supervisor/listing.h"
#include "wording/notice_text.h"

#include <cstdlib>
#include <future>

namespace vrs {
namespace {

fs::path prepareFiles(const Options& options) {
    auto journal = options.journal.empty() ? newJournalPath() : pathOf(options.journal);
    // A card that is about to get a job must be tested, whatever becomes of the report.
    options.outputs.check({journal}, options.plan.preset != "check");
    if (!options.dumpFolder.empty()) {
        std::error_code reportedBelow;
        fs::create_directories(pathOf(options.dumpFolder), reportedBelow);
        requireWritable(pathOf(options.dumpFolder) / "kernels.log");
    }
    return journal;
}

/// Empty, with the reason in the log, if there is nothing to test.
std::optional<RunOrder> orderFor(const Options& options, const RunControls& controls, RunLog& log, DeviceList& list) {
    RunEnded end{Ending::Stopped};
    Clock wall;
    try {
        list = listDevicesInWorkers(options.plan.timeoutSeconds, controls.stop, options.plan.deadlineSeconds);
        if (!controls.stop) {
            const auto devices = chooseDevices(list, options.devices);
            validate(options.plan, devices);
            if (options.plan.findsCrashes())
                printError(crashWarning());
            return RunOrder{list, devices, options.plan, options.dumpFolder, wall.seconds()};
        }
    } catch (const InputError& error) {
        end = {Ending::CouldNotStart, Cause::quoting(error.what())};
    } catch (const StartFailure& failure) {
        end = {Ending::CouldNotStart, failure.cause};
    }
    log.add(0, {0, end});
    return std::nullopt;
}

void warnOfUnreadable(const DeviceList& list) {
    for (const auto& device : list.unreadable)
        printError(problemText(device));
}

void showOrder(const RunOrder& order, const DeviceChoice& choice, Console& console) {
    console.line(say("VRAMscope {}, preset {}, seed {}", productVersion(), presetText({startOf({}, order.plan)}),
                     order.plan.seed));
    for (const auto& device : order.devices)
        console.line(say("Device {}: {} ({})", cardName(device),
                         joined({device.name, formatBytes(device.memoryBytes)}, ", "), kindName(device.kind)));
    const auto isCard = [](const DeviceInfo& device) { return !device.duplicate && !device.sharesHostMemory(); };
    const auto cards = std::ranges::count_if(order.listing.devices, isCard) + std::ssize(cardsLeftOut(order.listing));
    if (choice.devices.empty() && !choice.allGpus && !choice.platform && cards > 1)
        console.line(say("This computer has {} cards, and only that one is tested. --all-gpus tests them all.", cards));
}

void showResults(const Options& options, const Records& records, const fs::path& journal, Console& console) {
    console.showResults(records);
    const bool isPruned = options.keptPasses == 0U && fs::exists(journal.parent_path());
    if (records.front().has(Notice::Journal) || !(isJournal(journal) || isStream(journal) || isPruned))
        printError(say("The journal could not be written, or has been deleted."));
    else if (!options.outputs.isPrivate && isJournal(journal))
        console.line(say("Journal: {}", plainText(textOf(journal))));
    console.line(finalLine(records));
}

struct Saved {
    Records records;
    bool written = false;
};

// The result is in the files by now. A terminal that takes no more text must not outlast a deadline or a stop.
void exitUnlessShown(const std::future<void>& shown, bool hasDeadline, const RunControls& controls, int exitCode) {
    while (shown.wait_for(std::chrono::seconds(2)) != std::future_status::ready)
        if (hasDeadline || controls.stop)
            std::_Exit(exitCode);
}

int exitCodeOf(const Options& options, const Records& records, bool written) {
    if (!options.beforeJob)
        return options.outputs.exitCode(worstRun(records), written);
    auto unfit = records;
    std::erase_if(unfit, [&](const RunRecord& run) { return !stopsJob(run, options.outputs.strict); });
    return unfit.empty() ? 0 : assess(worstRun(unfit)).exitCode(options.outputs.strict);
}

bool hangsOnly(const Records& records) {
    const auto actionOf = [](const RunRecord& record) { return assess(record).nodeAction; };
    return actionOf(std::ranges::max(records, {}, actionOf)) == NodeAction::Retry;
}

/// The exit code; or nothing if the driver hung and `mayRetry`. `files` last from one try to the next.
std::optional<int> test(const Options& options, const RunControls& controls, std::optional<ResultFiles>& files,
                        bool mayRetry) {
    const auto journal = prepareFiles(options);
    // A journal for no device comes first, so that an earlier pass cannot stand in for a run that never began.
    RunLog log(journal, 1);
    log.add(0, {0, startOf({}, options.plan)});
    auto& results = files ? *files : files.emplace(options.outputs.replaceableByRefusal(), options.plan);
    DeviceList list;
    const auto order = orderFor(options, controls, log, list);
    const auto cause = log.records().front().end.cause.code;
    // A quoted cause is a refusal of what was typed, such as a device that does not exist.
    if (cause != Cause::Quoted)
        results.take(options.outputs);
    if (order) {
        results.begin(order->devices, options.devices);
        log.restart(order->devices.size());
    } else if (cause == Cause::SeveralSlices) {
        results.keepOtherCards();
    }

    // The test and its files have a thread of their own, so that a terminal that blocks holds up neither.
    std::packaged_task testAndSave([&] {
        if (order)
            supervise(*order, log, controls);
        const auto records = options.outputs.asShown(log.records());
        if (options.keptPasses)
            prunePasses(journal, options.plan.preset, *options.keptPasses);
        return Saved{records, results.finish(records)};
    });
    const auto outcome = testAndSave.get_future().share();
    std::future<void> tester;
    std::promise<void> shown;
    tester = std::async(std::launch::async, [&, isShown = shown.get_future()] {
        testAndSave();
        exitUnlessShown(isShown, options.plan.deadlineSeconds > 0, controls,
                        exitCodeOf(options, outcome.get().records, outcome.get().written));
    });

    Console console(options);
    if (const auto& old = log.earlierJournal(); old && !options.outputs.isPrivate)
        console.line(say("The earlier journal is now {}", plainText(textOf(*old))));
    warnOfUnreadable(list);
    if (order)
        showOrder(*order, options.devices, console);
    while (outcome.wait_for(std::chrono::milliseconds(200)) != std::future_status::ready)
        console.showProgress(options.outputs.asShown(log.records()));
    const auto& [records, written] = outcome.get();
    const bool retries = mayRetry && !controls.stop && hangsOnly(records);
    const bool streamed = retries || options.outputs.filesAndStreams().second.write(records);
    showResults(options, records, journal, console);
    shown.set_value();
    return retries ? std::nullopt : std::optional(exitCodeOf(options, records, written && streamed));
}

} // namespace

int testCommand(Options options, const RunControls& controls) {
    std::optional<ResultFiles> files;
    if (const auto exitCode = test(options, controls, files, options.beforeJob))
        return *exitCode;
    // A slow driver gets through with more time, and one that hangs does not.
    constexpr double patientSeconds = 60;
    if (!options.hasOwnDeadline && options.plan.deadlineSeconds > 0)
        options.plan.deadlineSeconds = patientSeconds;
    return test(options, controls, files, false).value();
}

void recordRefusal(const Options& options, const std::exception& error) {
    const RunEnded refusal{Ending::CouldNotStart, quotedCause(error)};
    const ResultFiles replaced(options.outputs.replaceableByRefusal(), options.plan, refusal);
    if (!isJournal(pathOf(options.journal)))
        return;
    try {
        RunLog log(pathOf(options.journal), 1);
        log.add(0, {0, startOf({}, options.plan)});
        log.add(0, {0, refusal});
    } catch (const FileRefused&) {
        // Another run is writing it, so it holds no earlier result.
    }
}

int listCommand(const Options& options) {
    const auto list = listDevicesInWorkers(options.plan.timeoutSeconds, false);
    warnOfUnreadable(list);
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
    const auto end =
        list.unreadable.empty() ? RunEnded{Ending::CouldNotStart} : endingOfUnreadable(list.unreadable.front());
    return assess(failedRun({}, end)).exitCode(false);
}

} // namespace vrs
