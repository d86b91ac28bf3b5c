#include "supervisor/listing.h"

#include "base/text.h"
#include "device/reconcile.h"
#include "journal/journal_codec.h"
#include "supervisor/worker_process.h"

#include <algorithm>
#include <cstdlib>

namespace vrs {
namespace {

struct ListingAttempt {
    DeviceList found;
    /// The platform and device that the worker had come to; empty while it was still in the ICD loader.
    std::optional<DeviceInfo> step;
    std::optional<Cause> failure;
};

/// How long the next worker may stay silent.
using Patience = std::function<double()>;

ListingAttempt tryListing(unsigned firstPlatform, const std::vector<std::string>& drivers, const Patience& patience,
                          const std::atomic<bool>& stop) {
    ListingAttempt attempt;
    Job job;
    job.firstPlatform = firstPlatform;
    job.plan.timeoutSeconds = patience();
    WorkerProcess worker(job, drivers);
    bool listed = false;
    const auto use = [&](const std::string& line) {
        worker.watchdog().beat(Stage::Opening);
        listed = line.starts_with(listedMark);
        if (const auto computer = line.starts_with(computerMark) ? decodeComputer(line) : std::nullopt) {
            attempt.found.computer = *computer;
            return true;
        }
        const auto device = line.empty() ? std::nullopt : decodeDevice(line);
        if (device && line.starts_with(deviceMark))
            attempt.found.add(*device);
        else if (device)
            attempt.found.platforms[(attempt.step = device)->platformIndex] = device->platform;
        return listed || device;
    };
    while (true) {
        const auto end = worker.poll(stop, use);
        if (end && !listed)
            attempt.failure = end->cause;
        if (end || listed)
            return attempt;
        std::this_thread::sleep_for(pollInterval / 4);
    }
}

// Windows has no such files: it lists its drivers in the registry, where none can be left out.
std::vector<std::string> driverFiles() {
    const char* chosen = std::getenv("OCL_ICD_VENDORS");
    std::vector<std::string> files;
    std::error_code none;
    for (const auto& entry :
         fs::directory_iterator(chosen != nullptr && *chosen != 0 ? chosen : "/etc/OpenCL/vendors", none))
        if (entry.path().extension() == ".icd")
            files.push_back(textOf(entry.path()));
    std::ranges::sort(files);
    return files;
}

// The loader calls every driver before it answers at all, so the bad one can only be found by loading each alone.
void singleOutBadDrivers(DeviceList& list, const std::vector<std::string>& files, const Patience& patience,
                         const std::atomic<bool>& stop) {
    for (const auto& file : files) {
        const auto alone = tryListing(0, {file}, patience, stop);
        if (alone.failure && !alone.step)
            list.add({.platform = plainText(textOf(pathOf(file).filename())), .problem = *alone.failure});
        else
            list.soundDrivers.push_back(file);
    }
}

} // namespace

DeviceList listDevicesInWorkers(double timeoutSeconds, const std::atomic<bool>& stop, double deadlineSeconds) {
    Clock wall;
    // Each try leaves some of the time to the drivers after it, and to the test.
    const Patience patience = [&] {
        return deadlineSeconds > 0 ? std::clamp(0.6 * (deadlineSeconds - wall.seconds()), 0.1, timeoutSeconds)
                                   : timeoutSeconds;
    };
    DeviceList list;
    std::size_t unloadable = 0;
    unsigned platforms = 0;
    while (!stop) {
        const auto attempt = tryListing(platforms, list.soundDrivers, patience, stop);
        for (const auto* devices : {&attempt.found.devices, &attempt.found.unreadable})
            for (const auto& device : *devices)
                list.add(device);
        list.computer = attempt.found.computer;
        list.platforms.insert(attempt.found.platforms.begin(), attempt.found.platforms.end());
        platforms = attempt.step ? attempt.step->platformIndex + 1 : platforms;
        if (!attempt.failure || stop)
            break;
        const auto files =
            attempt.step || platforms > 0 || !list.soundDrivers.empty() ? std::vector<std::string>() : driverFiles();
        if (files.size() > 1) {
            singleOutBadDrivers(list, files, patience, stop);
            unloadable = list.unreadable.size();
            if (list.soundDrivers.empty())
                break;
            continue;
        }
        auto culprit = attempt.step.value_or(DeviceInfo{.platformIndex = platforms});
        culprit.problem = *attempt.failure;
        list.add(culprit);
        if (!attempt.step)
            break;
    }
    // Drivers that the loader never numbered come after those that it did.
    for (std::size_t i = 0; i < unloadable; ++i)
        list.unreadable[i].platformIndex = platforms++;
    reconcile(list);
    return list;
}

RunRecord inspectInWorker(const DeviceInfo& device, const std::atomic<bool>& stop) {
    RunRecord record{.start = {.device = device}};
    WorkerProcess worker({.device = device, .inspects = true}, {});
    const auto use = [&](const std::string& line) {
        const auto event = decodeEvent(line);
        if (event)
            record.apply(*event);
        return event.has_value();
    };
    while (!worker.poll(stop, use))
        std::this_thread::sleep_for(pollInterval);
    return record;
}

} // namespace vrs
