#include "commands.h"

#include "base/text.h"
#include "console.h"
#include "diagnosis/verdict.h"
#include "journal/history.h"
#include "journal/run_log.h"
#include "listings.h"
#include "report/wording.h"
#include "run/run.h"
#include "system/host.h"

#include <future>

namespace vrs {
namespace {

/// A signal handler may only set a flag; this turns the flag into a stop token.
class StopRelay {
public:
    explicit StopRelay(const std::atomic<bool>& flag)
        : thread_([this, &flag](const std::stop_token& finished) {
              while (!finished.stop_requested() && !flag)
                  std::this_thread::sleep_for(std::chrono::milliseconds(10));
              source_.request_stop();
          }) {}

    [[nodiscard]] std::stop_token token() const { return source_.get_token(); }

private:
    std::stop_source source_;
    std::jthread thread_;
};

std::optional<RunEnded> whyNoDevice(const DeviceList& list, const std::stop_token& stop) {
    if (stop.stop_requested())
        return RunEnded{Ending::Stopped};
    if (list.hung)
        return RunEnded{Ending::Hung, Cause::quoting(joined(list.problems, " "))};
    if (list.devices.empty())
        return RunEnded{Ending::CouldNotStart, {Cause::NoDevice}};
    return std::nullopt;
}

DeviceList listAndWarn(const Options& options, const std::stop_token& stop) {
    auto list = listDevices(options.plan.timeoutSeconds, stop);
    for (const auto& problem : list.hung ? std::vector<std::string>() : list.problems)
        printError(problem);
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

std::vector<DeviceInfo> chooseOrRecordWhyNot(const DeviceList& list, const Options& options, RunLog& log) {
    try {
        return chooseDevices(list.devices, options.devices);
    } catch (const InputError& error) {
        log.add(0, {0, RunEnded{Ending::CouldNotStart, Cause::quoting(error.what())}});
        printError(error.what());
        return {};
    }
}

void runAll(const Options& options, const std::vector<DeviceInfo>& devices, RunLog& log, Console& console,
            const std::stop_token& stop) {
    const auto awake = keepAwake();
    console.line(
        say("VRAMscope {}, preset {}, seed {}", productVersion(), presetText(options.plan), options.plan.seed));
    std::vector<std::future<void>> workers;
    for (std::size_t run = 0; run < devices.size(); ++run) {
        const auto& device = devices[run];
        console.line(say("Device {}/{}: {} ({})", device.platformIndex, device.deviceIndex, deviceLabel(device),
                         kindName(device.kind)));
        workers.push_back(std::async(std::launch::async, [&, run] {
            runPlan(
                {devices[run], options.plan, options.dumpFolder}, [&](const Event& event) { log.add(run, event); },
                stop);
        }));
    }
    for (const auto& worker : workers)
        while (worker.wait_for(std::chrono::milliseconds(200)) != std::future_status::ready)
            console.showProgress(log.records());
}

} // namespace

int testCommand(const Options& options, const std::atomic<bool>& stopRequested) {
    const auto journal = prepareFiles(options);
    Console console(options.outputs.useStandardOutput());
    // A journal for no device comes first, so that an earlier pass cannot stand in for a run that never began.
    RunLog log(journal, 1);
    if (const auto& old = log.earlierJournal())
        console.line(say("The earlier journal is now {}", plainText(textOf(*old))));
    log.add(0, {0, startOf({}, options.plan)});
    const StopRelay stop(stopRequested);
    const auto list = listAndWarn(options, stop.token());
    if (const auto noDevice = whyNoDevice(list, stop.token())) {
        log.add(0, {0, *noDevice});
    } else if (const auto devices = chooseOrRecordWhyNot(list, options, log); !devices.empty()) {
        log.restart(devices.size());
        runAll(options, devices, log, console, stop.token());
    }
    const auto records = log.records();
    const bool written = options.outputs.write(records);
    for (const auto& record : records)
        console.showResult(record);
    console.line(say("Journal: {}", plainText(textOf(journal))));
    console.line(finalLine(records));
    return exitCodeOf(records, written);
}

int listCommand(const Options& options) {
    const auto list = listAndWarn(options, {});
    if (const auto noDevice = whyNoDevice(list, {})) {
        printError(causeText(noDevice->cause));
        return static_cast<int>(verdictOf(false, noDevice->ending));
    }
    print(stdout, deviceListing(list));
    return 0;
}

} // namespace vrs
